PROGRAMS := $(patsubst %.asm,%.com,$(wildcard *.asm))

all: $(PROGRAMS)

%.com: %.asm dos.inc
	pasmo --bin $< $@
