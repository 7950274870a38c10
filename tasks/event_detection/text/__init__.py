"""Texts to words: the one tokeniser, and the rules it can apply."""
