# Assembles the firmware's conformance programs with pasmo. The results are committed.

PROGRAMS = $(patsubst %.asm,%.bin,$(wildcard *.asm))

.PHONY: all
.DELETE_ON_ERROR:
all: $(PROGRAMS)

%.bin: %.asm $(wildcard *.inc)
	pasmo --alocal --bin $< $@
