"""Mazes in pictures. `reader` takes the steps in this order:

decoding, own                    the file to pixels, unless we wrote it
pixels, light, colours, dots     pixels to walls and marks
outline, polarity                is it a maze, and where are its openings?
ends, bands, doubts              the maze that the user gets, and the last check on it
"""
