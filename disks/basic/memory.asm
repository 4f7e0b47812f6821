; Dividing memory among its uses, as layout.inc draws them.

; How many of the boundaries move, when a gap is made in each part.
IN_ARRAYS	equ	2
IN_VARIABLES	equ	3
IN_TEXT		equ	4

; HL = the free bytes. No carry. Changes DE.
free_bytes:
	ld	hl,(heap_bottom)
	ld	de,(work_top)
	or	a
	sbc	hl,de
	ret

fn_size:
	call	collect_garbage
	call	free_bytes
	jp	word_to_real

; Returns only if BC bytes are free. It may move the heap's strings. Keeps all but F.
require_room:
	push	hl
	push	de
	call	free_bytes
	sbc	hl,bc
	jr	nc,_enough
	push	af
	push	bc
	push	ix
	call	collect_garbage
	pop	ix
	pop	bc
	pop	af
	call	free_bytes
	sbc	hl,bc
	jp	c,memory_error
_enough:
	pop	de
	pop	hl
	ret

; Makes a gap of BC bytes at HL, in the part that A names. Keeps BC and HL.
open_gap:
	call	require_room
	push	hl
	push	bc
	ld	d,b
	ld	e,c
	jr	move_upper_memory

; Removes BC bytes of the text at HL. Keeps BC and HL.
close_gap:
	push	hl
	push	bc
	add	hl,bc
	ex	de,hl
	ld	h,b
	ld	l,c
	call	negate_hl
	ex	de,hl
	ld	a,IN_TEXT

; Moves everything from HL up to work_top by DE, with A of the boundaries.
move_upper_memory:
	push	af
	push	de
	push	hl
	add	hl,de
	ld	b,h
	ld	c,l
	pop	hl
	push	hl
	ld	de,(work_top)
	dec	de
	mcal	ZCOPY
	pop	de
	pop	bc
	ld	hl,(output_channel)
	call	_follow
	ld	(output_channel),hl
	ld	hl,(input_channel)
	call	_follow
	ld	(input_channel),hl
	push	iy			; EVAL reads from a work string
	pop	hl
	call	_follow
	call	go_to_text
	pop	af
	ld	hl,work_top
_boundary:
	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	dec	hl
	ex	de,hl
	add	hl,bc
	ex	de,hl
	call	store_de
	dec	a
	jr	nz,_boundary
	pop	bc
	pop	hl
	ret
_follow:
	call	compare_hl_de
	ret	c
	add	hl,bc
	ret

do_clear:
	call	peek_character
	jr	z,clear_variables
	ld	hl,(memory_limit)
	call	argument_given
	call	nz,evaluate_word
	push	hl
	ld	hl,(frame_space)
	call	optional_argument
	call	nz,evaluate_word
	ld	a,h
	or	a
	jp	z,quantity_error	; less than LEAST_FRAME_SPACE
	push	hl
	call	clear_variables
	pop	bc
	pop	de
	ld	hl,(highest_limit)
	call	compare_hl_de
	jr	c,_full
	ld	hl,(variables_start)
	add	hl,bc
	jr	c,_full
	push	bc
	ld	bc,SCREEN_SIZE
	add	hl,bc
	pop	bc
	jr	c,_full
	call	compare_hl_de
	jr	c,_fits
_full:	jp	memory_error
_fits:	ld	(frame_space),bc
	ld	hl,(screen_copy)
	push	hl
	ex	de,hl
	call	set_limit
	ld	bc,(screen_copy)
	pop	de
	ld	hl,SCREEN_SIZE - 1
	add	hl,de
	ex	de,hl
	mcal	ZCOPY
	jr	forget_variables

; Lays out the top of memory below the limit HL.
set_limit:
	ld	(memory_limit),hl
	ld	de,-SCREEN_SIZE
	add	hl,de
	ld	(screen_copy),hl
	ld	de,(frame_space)
	or	a
	sbc	hl,de
	ld	(heap_top),hl
	ret

clear_variables:
	call	close_all_files
forget_variables:
	ld	hl,(heap_top)
	ld	(heap_bottom),hl
	ld	hl,(variables_start)
	ld	(arrays_start),hl
	ld	(arrays_end),hl
	ld	(work_top),hl
; Forgets every place in the text: loops, subroutines, DATA and CONT.
reset_control:
	call	restore_data
; Forgets every loop and GOSUB, and where CONT would go on.
abandon_program:
	ld	hl,(screen_copy)
	ld	(top_frame),hl
	jp	forbid_resume

drop_work_strings:
	ld	hl,(arrays_end)
	ld	(work_top),hl
	ret
