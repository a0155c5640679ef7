"""Trains the computer players' networks by self-play, under Kawa's referee and on the inputs that they play with."""
