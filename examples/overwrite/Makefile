HERO.COM HERO.sym &: hero.asm
	pasmo $< HERO.COM HERO.sym
