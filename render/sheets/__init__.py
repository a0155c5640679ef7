"""Pictures that teach. Each is a list of blocks, which can be drawn or read aloud."""
