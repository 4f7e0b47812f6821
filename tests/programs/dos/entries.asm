; The directory: searching, renaming, attributes, deleting, users, and filling it up.

	include	"log.inc"

main:	dos	F_DMAOFF, BUFFER
	try	"make", F_MAKE, apple
	try	"make", F_MAKE, apricot
	try	"make", F_MAKE, banana
	try	"make", F_MAKE, cherry
	ld	ix,any_file
	call	list
	ld	ix,any_ap
	call	list
	try	"search for none", F_SFIRST, damson
	try	"open by pattern", F_OPEN, pattern
	ld	hl,pattern
	call	log_name

	try	"rename", F_RENAME, banana_to_damson
	try	"rename missing", F_RENAME, banana_to_damson
	try	"open the old name", F_OPEN, banana
	try	"open the new name", F_OPEN, damson
	try	"hide and mark", F_ATTRIB, marked_cherry
	try	"mark missing", F_ATTRIB, banana
	try	"open marked", F_OPEN, cherry
	ld	hl,cherry
	call	log_name
	ld	ix,any_file
	call	list

	dos	F_USERNUM, 3
	try	"open as user 3", F_OPEN, apple
	try	"make as user 3", F_MAKE, banana
	call	list
	dos	F_USERNUM, 0
	try	"open as user 0", F_OPEN, banana

	try	"delete by pattern", F_DELETE, any_ap
	try	"delete missing", F_DELETE, any_ap
	call	list
	try	"entries of any kind", F_SFIRST, every_entry
	rept	4
	try	"next", F_SNEXT, every_entry
	bytes	BUFFER + ENTRY_SIZE, 1
	endm

	try	"make on drive 1", F_MAKE, other_drive
	bytes	other_drive, 1
	try	"the current drive stays", DRV_GET, 0
	try	"it is not on drive 0", F_OPEN, apple
	try	"open on drive 1", F_OPEN, other_drive

	note	"files until the directory is full"
	ld	ix,numbered
_make:	inc	(ix+FCB_NAME)
	call	rewind
	ld	c,F_MAKE
	call	file_call
	cp	FAILED
	jr	nz,_make
	bytes	numbered + FCB_NAME, 1
	ld	ix,damson
	call	rewind
	try_file	"open", F_OPEN
	ld	(ix+FCB_RANDOM),RECORDS_PER_EXTENT
	try	"random write needs an entry", F_WRITERAND, damson
	call	rewind
	try_file	"open", F_OPEN
	ld	(ix+FCB_RECORD),RECORDS_PER_EXTENT - 1
	try	"write the extent's last record", F_WRITE, damson
	try	"the next needs an entry", F_WRITE, damson
	ret

; Logs the files that match the FCB at IX.
list:	ld	c,F_SFIRST
_next:	call	file_call
	cp	FAILED
	ret	z
	note	"found"
	call	log_byte
	rept	3			; times ENTRY_SIZE
	rrca
	endm
	ld	h,high BUFFER
	ld	l,a
	ld	b,1
	call	log_bytes
	call	log_name
	ld	c,F_SNEXT
	jr	_next

MARK	equ	1 shl ATTRIBUTE_BIT

apple:		fcb	"APPLE   TXT"
apricot:	fcb	"APRICOT DAT"
banana:		fcb	"BANANA  TXT"
cherry:		fcb	"CHERRY  TXT"
damson:		fcb	"DAMSON  TXT"
numbered:	fcb	"@       NUM"
any_file:	fcb	"???????????"
any_ap:		fcb	"AP?????????"
pattern:	fcb	"B???????T?T"
marked_cherry:	db	0, 'C' + MARK, "HERRY  T", 'X' + MARK, "T"
		ds	FCB_SIZE - FCB_EXTENT
banana_to_damson:
		db	0, "BANANA  TXT", 0, 0, 0, 0
		fcb	"DAMSON  TXT"
every_entry:	db	"?????????????", 0, 0, 0
other_drive:	db	2, "APPLE   TXT"
		ds	FCB_SIZE - FCB_EXTENT
