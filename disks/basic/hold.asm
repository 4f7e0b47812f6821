; HOLD and MGE. Hidden lines are kept in order, in front of those in view.

do_hold:
	ld	hl,0
	call	argument_given
	call	nz,evaluate_word
	push	hl
	ld	hl,DIRECT_LINE
	call	optional_argument
	call	nz,evaluate_word
	ex	(sp),hl
	push	hl
	call	do_mge
	pop	de
	call	seek_in_view
	pop	de
	push	hl
	call	seek_past_line
	ex	de,hl
	call	text_end
	call	distance		; the lines after the range, which go in front of it
	ex	(sp),hl
	push	hl
	add	hl,bc
	ld	(view_start),hl
	pop	hl
	ld	a,b
	or	c
	pop	bc
	ret	z
; Exchanges the lines from HL up to DE with those from DE up to BC. The statement being run may
; be among them, so IY follows.
rotate_lines:
	push	hl
	push	de
	push	bc
	call	rotate
	push	iy
	pop	hl
	pop	de
	call	compare_hl_de
	jr	nc,_after
	ld	b,d
	ld	c,e
	pop	de
	call	compare_hl_de
	jr	c,_first_part
	or	a
	sbc	hl,de
	pop	de
	add	hl,de
	jp	go_to_text
_first_part:
	ex	(sp),hl
	ex	de,hl
	ex	(sp),hl
	call	compare_hl_de
	pop	de
	ret	c
	add	hl,bc
	or	a
	sbc	hl,de
	jp	go_to_text
_after:	pop	de
	pop	de
	ret

; Each round moves a run of the lines in view to its place among the hidden ones.
do_mge:	ld	hl,(view_start)
	call	at_text_end
	jr	z,_merged
	call	number_of_line
	ld	hl,(text_start)
	call	seek_line
	push	af
	ld	de,(view_start)
	call	compare_hl_de
	pop	bc
	jr	z,_merged
	push	bc
	pop	af
	jr	z,_replace
	push	hl
	call	number_of_line
	call	seek_in_view
	ld	b,h
	ld	c,l
	ld	de,(view_start)
	ld	(view_start),hl
	pop	hl
	call	rotate_lines
	jr	do_mge
_replace:
	push	hl
	call	next_line
	ex	de,hl
	or	a
	sbc	hl,bc
	ld	(view_start),hl
	pop	hl
	call	close_gap
	jr	do_mge
_merged:
	ld	hl,(text_start)
	ld	(view_start),hl
	ret
