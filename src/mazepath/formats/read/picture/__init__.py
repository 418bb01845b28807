"""Mazes in pictures. `reader` takes the steps in this order:

decoding, own                    the file to pixels, unless we wrote it
pixels, light, colours, dots     pixels to walls, faithfully
outline, polarity                is it a maze, and where are its openings?
ends, margin, bands              the maze that the user gets
"""
