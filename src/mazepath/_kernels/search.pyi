from typing_extensions import disjoint_base

idle_tiny_workspaces: list[Workspace]

@disjoint_base
class Workspace: ...
