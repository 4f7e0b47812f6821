; Naming files, and calling the DOS about them. A file is an FCB at IX, and more if it is open.

program_type:	db	"XBS"
listing_type:	db	"ASC"
object_type:	db	"OBJ"

; Reads a file's name from the text into system_file, at which it leaves IX.
read_file_name:
	call	evaluate_text
name_system_file:
	call	parse_pattern
	ld	hl,system_file + FCB_NAME
	ld	bc,FULL_NAME
	ld	a,WILDCARD
	cpir
	ret	nz
	jp	file_type_error

; The same, for a name that may hold ? and *.
read_pattern:
	call	evaluate_text
; For the C characters at HL.
parse_pattern:
	call	parse_drive
	inc	c
	dec	c
	jp	z,syntax_error
parse_name:
	ld	de,system_file + FCB_NAME
	ld	b,NAME_LENGTH
	call	parse_field
	ld	b,TYPE_LENGTH
	jr	c,_type
	ld	hl,program_type
	ld	c,b
_type:	call	parse_field
	ret	nc
	jp	syntax_error

; Clears system_file, and takes a drive for it from the C characters at HL if they have one.
parse_drive:
	push	hl
	ld	ix,system_file
	ld	hl,system_file
	ld	b,FILE_BUFFER
	call	clear_bytes
	pop	hl
	ld	a,c
	cp	2
	ret	c
	inc	hl
	ld	a,(hl)
	dec	hl
	cp	':'
	ret	nz
	ld	a,(hl)
	sub	'0'
	cp	DRIVES
	jp	nc,drive_error
	inc	a
	ld	(ix+FCB_DRIVE),a
	inc	hl
	inc	hl
	dec	c
	dec	c
	ret

; Fills B bytes at DE from the C characters at HL. Carry if a full stop ended them.
parse_field:
	ld	a,c
	or	a
	jr	z,_pad
	dec	c
	ld	a,(hl)
	inc	hl
	cp	'.'
	scf
	jr	z,_pad
	cp	' ' + 1
	jr	c,_bad
	inc	b
	dec	b
_bad:	jp	c,syntax_error
	jp	z,syntax_error
	cp	'*'
	jr	z,_any
	ld	(de),a
	inc	de
	dec	b
	jr	parse_field
_any:	ld	a,WILDCARD
	call	_fill
	jr	parse_field
_pad:	ld	a,' '
_fill:	inc	b
	dec	b
	ret	z
	ld	(de),a
	inc	de
	dec	b
	jr	_fill

; Z if system_file has the type at HL.
has_type:
	ld	de,system_file + FCB_TYPE
	ld	b,TYPE_LENGTH
_letter:
	ld	a,(de)
	and	CHARACTER_MASK
	cp	(hl)
	ret	nz
	inc	hl
	inc	de
	djnz	_letter
	ret

; Makes DOS call C for the file at IX. Z if it gives 0. Keeps DE, HL, IX and IY.
file_call:
	push	de
	push	ix
	pop	de
	call	dos_call
	pop	de
	ret

; Has the next record go to or from HL. Keeps DE and HL.
set_dma:
	push	de
	ld	d,h
	ld	e,l
	ld	c,F_DMAOFF
	call	dos_call
	pop	de
	ret

; Makes DOS call C with DE. Z if it gives 0. Keeps DE and HL.
dos_call:
	push	de
	push	hl
	call	BDOS
	pop	hl
	pop	de
	or	a
	ret

; Makes directory call C for the file at IX. Z if it fails. Some DOSes leave the directory's
; record at the DMA address, so that is first moved out of harm's way.
directory_call:
	push	bc
	push	hl
	ld	hl,system_file + FILE_BUFFER
	call	set_dma
	pop	hl
	pop	bc
	call	file_call
	inc	a
	ret

open_system_file:
	ld	ix,system_file
open_file:
	ld	c,F_OPEN
; The same, where failing means that there is no such file.
require_file:
	call	directory_call
	ret	nz
	jp	no_file_error

; Makes the file, in place of any old one.
create_file:
	ld	c,F_DELETE
	call	directory_call
	ld	c,F_MAKE
	call	directory_call
	ret	nz
	jp	directory_full_error

; Writes a record with DOS call C.
write_record:
	call	file_call
	ret	z
	cp	DISK_FULL
	jp	z,disk_full_error
	jp	directory_full_error

; Where the DOS's errors go, in the order of its vectors. They are exchanged with its own.
dos_error_vectors:
	dw	bad_data_error, drive_error, disk_locked_error, file_locked_error
	dw	protected_error, seek_error, drive_error
DOS_VECTORS_SIZE equ	$ - dos_error_vectors
DOS_VECTORS	equ	3		; from the DOS's entry

exchange_dos_vectors:
	ld	hl,(BDOS + 1)
	ld	de,DOS_VECTORS
	add	hl,de
	ld	de,dos_error_vectors
	ld	b,DOS_VECTORS_SIZE
	jp	exchange_bytes
