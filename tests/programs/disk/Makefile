# Rebuilds the committed programs; needs pasmo.

DISKS := ../../../disks

all: $(patsubst %.asm,%.com,$(wildcard *.asm))

%.com: %.asm print.inc $(DISKS)/mos.inc $(DISKS)/dos/interface.inc
	pasmo --alocal -I $(DISKS) -I $(DISKS)/dos $< $@

.PHONY: all
.DELETE_ON_ERROR:
