"""The means of drawing: the canvas, the palette, text, shapes and PNG."""
