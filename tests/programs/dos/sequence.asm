; Sequential files: making, writing, closing, reading and appending, across extents.

	include	"log.inc"

main:	dos	F_DMAOFF, BUFFER
	ld	ix,file
	try_file	"open missing", F_OPEN
	try_file	"close missing", F_CLOSE
	try_file	"make", F_MAKE
	try_file	"read empty", F_READ
	ld	b,1
	call	write_records
	ld	b,126
	call	write_records
	ld	b,1
	call	write_records
	call	log_size
	try_file	"close a full extent", F_CLOSE
	call	log_size
	call	log_entries

	call	rewind
	try_file	"open", F_OPEN
	bytes	file + FCB_BLOCKS, 16
	ld	b,127
	call	read_records
	ld	b,1
	call	read_records
	try	"read at the end", F_READ, file
	call	rewind
	ld	(ix+FCB_EXTENT),1
	try_file	"open the empty second extent", F_OPEN
	ld	b,2
	call	write_records
	try_file	"close", F_CLOSE
	call	rewind
	dos	F_OPEN, file
	ld	b,131
	call	read_records
	ld	b,1
	call	write_records
	try_file	"close after appending", F_CLOSE
	call	log_size
	call	log_entries

	call	rewind
	try_file	"open", F_OPEN
	ld	b,129
	call	read_records
	try_file	"random record", F_RANDREC
	bytes	file + FCB_RANDOM, 3
	ld	b,2
	call	read_records
	try_file	"read at the end", F_READ
	try_file	"close after reading", F_CLOSE

	call	rewind
	ld	(ix+FCB_EXTENT),1
	try_file	"open the second extent", F_OPEN
	ld	b,1
	call	read_records
	ld	b,1
	call	write_records
	try_file	"close after overwriting", F_CLOSE
	ld	(ix+FCB_RECORD),1
	ld	b,1
	call	read_records
	ld	b,1
	call	read_records

	ld	(ix+FCB_RECORD),0
	ld	b,1
	call	write_records
	ld	(ix+FCB_COUNT),2
	try_file	"close with a lower count", F_CLOSE
	call	log_size

	call	rewind
	ld	(ix+FCB_EXTENT),2
	try_file	"open a missing extent", F_OPEN

	ld	ix,filler
	try_file	"make another", F_MAKE
	note	"records until the disk is full"
	ld	hl,-1
_fill:	inc	hl
	push	hl
	ld	c,F_WRITE
	call	file_call
	pop	hl
	or	a
	jr	z,_fill
	call	log_word
	call	log_byte
	call	log_position
	try_file	"close", F_CLOSE
	call	log_size
	dos	F_DELETE, file
	try_file	"write after a deletion", F_WRITE
	try_file	"close", F_CLOSE
	jp	log_size

; Writes B records, each filled with the next serial number.
write_records:
	note	"write"
_next:	push	bc
	ld	hl,serial
	inc	(hl)
	ld	a,(hl)
	call	fill_buffer
	ld	c,F_WRITE
	call	file_call
	pop	bc
	djnz	_next
	call	log_byte
	jp	log_position

read_records:
	note	"read"
_next:	push	bc
	ld	c,F_READ
	call	file_call
	pop	bc
	djnz	_next
	call	log_byte
	call	log_position
	jp	log_buffer

log_size:
	note	"size"
	ld	c,F_SIZE
	call	file_call
	call	log_byte
	push	ix
	pop	hl
	ld	de,FCB_RANDOM
	add	hl,de
	ld	b,3
	jp	log_bytes

; Logs the extent, count and blocks of each of the file's entries.
log_entries:
	dos	F_SFIRST, every_extent
_next:	cp	FAILED
	ret	z
	note	"entry"
	rept	3			; times ENTRY_SIZE
	rrca
	endm
	add	a,FCB_EXTENT
	ld	h,high BUFFER
	ld	l,a
	ld	b,1
	call	log_bytes
	add	a,FCB_COUNT - FCB_EXTENT
	ld	l,a
	ld	b,ENTRY_SIZE - FCB_COUNT
	call	log_bytes
	dos	F_SNEXT, every_extent
	jr	_next

serial:		db	0
file:		fcb	"DATA    SEQ"
filler:		fcb	"FILLER     "
every_extent:	db	0, "DATA    SEQ?", 0, 0, 0
