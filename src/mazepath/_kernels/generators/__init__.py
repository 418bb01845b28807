"""Random mazes: a seed starts a stream of numbers, by which an algorithm carves a grid."""
