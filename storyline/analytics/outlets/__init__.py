"""How outlets differ: in the stories that they leave out, and in the words that they choose."""
