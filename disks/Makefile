# Rebuilds the committed binaries. `make -B` needs pasmo; `make 1DLIFE.DSK` needs the disk tool.

EINSTEIN ?= cargo run --quiet --

# Labels that start with _ are local. pasmo lists them as bare numbers, which are dropped.
define assemble
	pasmo --alocal -I . -I $(<D) $< $@ $(basename $@).tmp
	grep -v '^[0-9]' $(basename $@).tmp > $(basename $@).sym
	rm $(basename $@).tmp
endef

.PHONY: all
.DELETE_ON_ERROR:

all: dos.bin 1DLIFE.COM BASIC.COM

dos.bin: dos/dos.asm $(wildcard dos/*) mos.inc
	$(assemble)

1DLIFE.COM: life/life.asm $(wildcard life/*) mos.inc
	$(assemble)

BASIC.COM: basic/basic.asm $(wildcard basic/*) mos.inc dos/interface.inc
	$(assemble)

# The tool embeds dos.bin, and the old 1DLIFE.DSK too, so that must stay until the end.
1DLIFE.DSK: dos.bin 1DLIFE.COM
	$(EINSTEIN) disk new --force new.dsk
	$(EINSTEIN) disk put new.dsk 1DLIFE.COM
	$(EINSTEIN) disk autorun new.dsk 1DLIFE
	mv new.dsk $@
