# Assembles the firmware and the 80-column card's character ROM with pasmo.
# The results are committed, so that building the emulator needs no assembler.

PASMO = pasmo --alocal --bin

.PHONY: all
.DELETE_ON_ERROR:
all: mos.bin tk02.bin

# mos.sym keeps the lower-case names, which are the addresses, in address order.
mos.bin: mos.asm $(wildcard mos/* font/*)
	$(PASMO) mos.asm mos.bin mos.all
	awk '/^[a-z]/ { print $$1, $$2, $$3 }' mos.all | LC_ALL=C sort -k3,3 -k1,1 > mos.sym
	rm mos.all

tk02.bin: tk02.asm $(wildcard font/*)
	$(PASMO) tk02.asm tk02.bin
