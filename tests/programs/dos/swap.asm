; Writes ONE.DAT on drive 1, waits while the test changes that disk, and writes TWO.DAT with no reset.

	include	"log.inc"

main:	ld	ix,one
	call	write_file
	say	"Change the disk"
	mcal	ZKEYIN
	ld	ix,two
write_file:
	ld	c,F_MAKE
	call	file_call
	ld	b,3 * RECORDS_PER_BLOCK
_record:
	push	bc
	ld	c,F_WRITE
	call	file_call
	pop	bc
	djnz	_record
	ld	c,F_CLOSE
	jp	file_call

one:	db	2, "ONE     DAT"
	ds	FCB_SIZE - FCB_EXTENT
two:	db	2, "TWO     DAT"
	ds	FCB_SIZE - FCB_EXTENT
