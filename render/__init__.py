"""Pictures: a view and captions in, PNG bytes out."""
