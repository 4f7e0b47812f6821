GUESS.COM: guess.asm
	pasmo --bin $< $@ GUESS.sym
