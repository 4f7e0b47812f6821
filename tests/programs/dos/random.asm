; Random access: holes, missing extents, zero fill, and two files written in turn.

	include	"log.inc"

; Makes a random call on the FCB at IX. A record that is written holds its number's low byte.
try_record	macro	text, function, record
	note	text
	ld	c,function
	ld	hl,record
	call	random_call
	endm

main:	dos	F_DMAOFF, BUFFER
	ld	ix,file
	try_file	"make", F_MAKE
	try_record	"read empty", F_READRAND, 0
	try_record	"write 5", F_WRITERAND, 5
	try_record	"write 70", F_WRITERAND, 70
	try_record	"write 300", F_WRITERAND, 300
	try_record	"read 5", F_READRAND, 5
	try_file	"read on: the same record", F_READ
	call	log_buffer
	try_record	"read 40, in a hole", F_READRAND, 40
	try_record	"read 71, past the count", F_READRAND, 71
	try_record	"read 200, in no extent", F_READRAND, 200
	try_record	"read 300", F_READRAND, 300
	try_record	"read 70", F_READRAND, 70
	try_record	"read 1000, past the end", F_READRAND, 1000
	try_record	"read 70", F_READRAND, 70
	try_record	"write 100 with zero fill", F_WRITEZF, 100
	try_record	"read 96", F_READRAND, 96
	try_record	"read 99", F_READRAND, 99
	try_record	"read 100", F_READRAND, 100
	try_record	"write 71 with zero fill", F_WRITEZF, 71
	try_record	"read 70", F_READRAND, 70
	try_record	"write 127", F_WRITERAND, 127
	try_record	"write 128", F_WRITERAND, 128
	try_record	"write 4000", F_WRITERAND, 4000
	try_file	"close", F_CLOSE
	call	log_size
	call	rewind
	try_file	"open", F_OPEN
	try_record	"read 4000", F_READRAND, 4000
	try_record	"read 127", F_READRAND, 127
	try_record	"read 128", F_READRAND, 128
	try_record	"write 5000", F_WRITERAND, 5000
	try_record	"read 904", F_READRAND, 904
	try_record	"read 5000", F_READRAND, 5000
	try_file	"close", F_CLOSE
	call	log_size
	ld	(ix+FCB_RANDOM+2),1
	try_file	"read 65536 or more", F_READRAND
	try_file	"write there", F_WRITERAND

	dos	F_MAKE, left
	dos	F_MAKE, right
	ld	b,20
_write:	push	bc
	ld	a,b
	call	fill_buffer
	dos	F_WRITE, left
	ld	a,(BUFFER)
	cpl
	call	fill_buffer
	dos	F_WRITE, right
	pop	bc
	djnz	_write
	dos	F_CLOSE, left
	dos	F_CLOSE, right
	ld	ix,left
	call	log_contents
	ld	ix,right
log_contents:
	call	rewind
	try_file	"written in turn", F_OPEN
_read:	ld	c,F_READ
	call	file_call
	or	a
	ret	nz
	bytes	BUFFER, 1
	jr	_read

random_call:
	ld	(ix+FCB_RANDOM),l
	ld	(ix+FCB_RANDOM+1),h
	ld	a,c
	cp	F_READRAND
	ld	a,0EEh			; shows that a failed read leaves the buffer alone
	jr	z,_fill
	ld	a,l
_fill:	call	fill_buffer
	call	file_call
	call	log_byte
	or	a
	call	z,log_position
	jp	log_buffer

log_size:
	note	"size"
	ld	c,F_SIZE
	call	file_call
	bytes	file + FCB_RANDOM, 3
	ret

file:	fcb	"DATA    RND"
left:	fcb	"LEFT       "
right:	fcb	"RIGHT      "
