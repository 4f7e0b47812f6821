; Output to the selected device or file. The printing routines keep BC, DE and HL.

SPEED_STEP_TURNS equ	255		; of the pacing loop: 1.66 ms

put_space:
	ld	a,' '
; Prints A, keeping the count of characters on the line. Keeps every register.
put_character:
	cp	TAB
	jr	z,put_tab
put_unexpanded:
	push	af
	push	hl
	ld	hl,print_count
	cp	' '
	jr	c,_control
	ld	a,(print_width)
	dec	a
	cp	(hl)
	call	c,new_line
	inc	(hl)
	jr	_counted
_control:
	sub	CLEAR_SCREEN		; that, CR, CLEAR_40 and CLEAR_32
	cp	CLEAR_32 - CLEAR_SCREEN + 1
	jr	nc,_counted
	ld	(hl),0
_counted:
	pop	hl
	pop	af
	push	af
	push	bc
	push	de
	push	hl
	push	ix
	ld	hl,(output_channel)
	call	_send
	ld	a,(print_speed)
_slow:	inc	a
	jr	z,_done
	call	pace_inline
	dw	SPEED_STEP_TURNS
	jr	_slow
_done:	pop	ix
	pop	hl
	pop	de
	pop	bc
	pop	af
	ret
_send:	inc	h
	dec	h
	jp	nz,file_put
	dec	l
	jp	m,screen_put
	jr	nz,_serial
	mcal	ZPOUT
	ret
_serial:
	mcal	ZSLOUT
	ret

; Spaces to the next zone, or a new line after the last, unless IOM has TAB sent as it is.
put_tab:
	push	bc
	push	af
	ld	a,(io_modes)
	bit	IOM_EXPAND_TABS,a
	ld	a,TAB
	call	z,put_unexpanded
	call	nz,_expand
	pop	af
	pop	bc
	ret
_expand:
	ld	bc,(zone_limit)
	ld	a,(print_count)
	cp	c
	jr	nc,new_line
	ld	c,b
	inc	b
	dec	b
	ret	z
	call	remainder
	neg
	add	a,c
	ld	c,' '
; Prints C, A times. Changes B.
put_repeated:
	or	a
	ret	z
	ld	b,a
	ld	a,c
_again:	call	put_unexpanded
	djnz	_again
	ret

; A new line, unless nothing has been printed on this one.
fresh_line:
	ld	a,(print_count)
	or	a
	ret	z
new_line:
	push	bc
	push	hl
	ld	a,CR
	call	put_unexpanded
	ld	c,0
	ld	a,(null_count)
	call	put_repeated
	ld	a,(io_modes)
	bit	IOM_LINE_FEED,a
	ld	a,LF
	call	nz,put_unexpanded
	call	is_screen_selected
	jr	nz,_done
	call	row_link
	ld	(hl),0
	pace	PACE_NEW_LINE
_done:	pop	hl
	pop	bc
	ret

; Z if output goes to the screen. Changes HL.
is_screen_selected:
	ld	hl,(output_channel)
	ld	a,h
	or	l
	ret

use_console:
	ld	hl,DEVICE_CONSOLE
	ld	(output_channel),hl
	jp	select_input

; Prints the text after the call, up to a 0.
print_inline:
	ex	(sp),hl
_next:	ld	a,(hl)
	inc	hl
	or	a
	call	nz,put_character
	jr	nz,_next
	ex	(sp),hl
	ret

; Prints HL. Changes BC, DE and HL.
print_decimal:
	call	word_to_text
; Prints C characters from HL, which advances. Changes B.
print_characters:
	ld	b,c
	inc	b
_next:	dec	b
	ret	z
	ld	a,(hl)
	inc	hl
	call	put_character
	jr	_next
