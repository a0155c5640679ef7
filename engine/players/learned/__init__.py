"""The network that judges a hand, and the numbers that it reads. A change to those needs new weights."""
