; The ways of calling and returning that a debugger must follow.

	org	100h
start:	ld	sp,stack_top
mcal_text:
	rst	8
	db	0CFh, "HI", "!" + 80h
inline_call:
	call	skip_text
	db	"text", 0
recurse:
	ld	b,3
call_down:
	call	down
block:	ld	hl,start
	ld	de,copy
	ld	bc,4
move:	ldir
sleep:	halt
frame:	call	leaves_a_word
video:	ld	a,34h
	out	(9),a
	ld	a,52h
	out	(9),a
	ld	a,0AAh
vram_out:
	out	(0Ah),a			; a mirror of port 08, to VRAM 1234h
done:	jr	done

; Calls another routine while it holds its own return address, and returns by a jump.
skip_text:
	pop	hl
_next:	ld	a,(hl)
	inc	hl
	call	nothing
	or	a
	jr	nz,_next
	jp	(hl)

down:	dec	b
again:	call	nz,down
nothing:
	ret

leaves_a_word:
	pop	bc
	push	hl
	push	bc
	ret

; One fault each, for the warnings. A test sets PC to them.
hasty:	out	(8),a
hasty_again:
	out	(8),a
	jr	hasty

careless:
	ld	a,(8000h)
	jr	careless

deep:	ld	sp,deep_end + 8
deep_push:
	push	hl
	jr	deep_push
deep_end:

slow:	di
	xor	a
	out	(1Ah),a
	ld	a,80h			; read a sector, and take none of it
	out	(18h),a
slow_poll:
	in	a,(18h)
	jr	slow_poll

stuck:	di
stuck_halt:
	halt

copy:	ds	4
	ds	64
stack_top:
