TRICKS.COM TRICKS.sym &: tricks.asm
	pasmo --alocal $< TRICKS.COM TRICKS.sym
