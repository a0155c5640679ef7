"""Players' faces: avatars, initials, the computer players' animals, and reactions."""
