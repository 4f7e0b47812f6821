; The console and serial calls, and the printing that the rest of the DOS uses.
; Every print_ routine keeps BC and DE, and those that print A keep HL too.
;
; The MOS has no type-ahead: each poll overwrites its one pending key. So once the DOS has seen
; a key it stops polling until the key is read, by whichever route: DOS, BIOS or ZKEYIN.

TAB_WIDTH	equ	8
KEY_WAITING	equ	1

; C_READ
read_console:
	call	wait_key
	ld	(result),a
	call	is_plain
	ret	nz
	jp	put_expanded

; C_RAWIO
direct_console:
	cp	RAW_STATUS
	jp	c,bios_conout
	jr	z,console_status
	call	key_waiting
	ret	z
	call	wait_key
	jp	return_a

; C_STAT
console_status:
	call	key_waiting
	ret	z
	ld	a,KEY_WAITING
	jp	return_a

; A_READ
read_serial:
	call	bios_reader
	jp	return_a

; GET_IOBYTE. The byte is kept for programs; it redirects nothing.
get_iobyte:
	ld	a,(IOBYTE)
	jp	return_a

; SET_IOBYTE
set_iobyte:
	ld	(IOBYTE),a
	ret

; C_WRITESTR
print_string:
	ld	a,(de)
	cp	'$'
	ret	z
	call	print_visibly
	inc	de
	jr	print_string

; NZ and A = the key, if one is ready for wait_key; else Z and A = 0. Keeps BC, DE and HL.
key_waiting:
	ld	a,low bios_const
	call	call_bios
	ret	z
	ld	a,(MOS_PENDING_KEY)
	ld	(held_key),a
	ret

; A = the next key. Keeps BC, DE and HL.
wait_key:
	ld	a,low bios_conin
	jp	call_bios

; Z if A is text rather than a screen command. Keeps A.
is_plain:
	cp	CR
	ret	z
	cp	LF
	ret	z
	cp	TAB
	ret	z
	cp	BACKSPACE
	ret	z
	cp	' '
	ret	c
	cp	a
	ret

; Prints A, showing a screen command as ^X.
print_visibly:
	call	is_plain
	jr	z,print_character
; Prints A, showing any control code as ^X.
print_escaped:
	cp	' '
	jr	nc,print_character
	push	af
	ld	a,'^'
	call	print_character
	pop	af
	add	a,'@'
; C_WRITE: prints A. CTRL-S pauses until another key.
print_character:
	push	af
	call	key_waiting
	cp	CTRL_S
	jr	nz,_print
	call	wait_key		; the CTRL-S itself
	call	wait_key
	cp	CTRL_C
	jp	z,bios_wboot
_print:	pop	af
; Prints A without a look at the keyboard.
put_expanded:
	cp	TAB
	jr	nz,put_character
	ld	a,(MOS_SCREEN_FLAGS)
	bit	ADDRESSING_BIT,a
	ld	a,TAB
	jr	nz,put_character
_space:	ld	a,' '
	call	put_character
	ld	a,(column)
	and	TAB_WIDTH - 1
	jr	nz,_space
	ret

; Sends A to the screen as it is. Keeps AF too.
put_character:
	push	af
	push	bc
	ld	c,a
	ld	a,(column)
	call	column_after
	ld	(column),a
	ld	a,low bios_conout
	call	call_bios
	pop	bc
	pop	af
	ret

; A = the column after character C is printed in column A. Keeps BC, DE and HL.
; This is XtalDOS's reckoning, for TAB: LF starts a line, and other screen commands do nothing.
column_after:
	push	bc
	ld	b,a
	ld	a,c
	cp	' '
	jr	c,_control
	inc	b
_control:
	cp	BACKSPACE
	jr	nz,_line_feed
	dec	b
_line_feed:
	cp	LF
	ld	a,b
	pop	bc
	ret	nz
	xor	a
	ret

; Prints the zero-ended text after the call. Keeps HL.
print_inline:
	ex	(sp),hl
	call	print_text
	ex	(sp),hl
	ret

; Prints the zero-ended text at HL, and leaves HL after it.
print_text:
	ld	a,(hl)
	inc	hl
	or	a
	ret	z
	call	put_character
	jr	print_text

; Starts a new line unless the cursor is at the start of one.
fresh_line:
	ld	a,(MOS_COLUMN)
	or	a
	ret	z
new_line:
	call	print_inline
	db	CR, LF, 0
	ret

; Prints drive A as "0:".
print_drive:
	add	a,'0'
	call	put_character
	ld	a,':'
	jp	put_character

; Prints the name in the FCB or entry at HL as NAME.TYP.
print_file_name:
	ld	b,NAME_LENGTH
	call	_field
	ld	a,'.'
	call	print_character
	ld	b,TYPE_LENGTH
_field:	inc	hl
	ld	a,(hl)
	and	CHARACTER_MASK
	cp	' '
	call	nz,print_escaped
	djnz	_field
	ret

upper_case:
	cp	'a'
	ret	c
	cp	'z' + 1
	ret	nc
	sub	'a' - 'A'
	ret
