from typing_extensions import disjoint_base

idle_tiny_workspaces: list[WorkspaceOwner]

@disjoint_base
class WorkspaceOwner: ...
