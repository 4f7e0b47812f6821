; The shell's input buffer. A line left here on the disk is run once, at a cold start.
; Tools find it as in XtalDOS 1.31: two jumps, then the capacity and the length at fixed places.

AUTORUN_OFFSET	equ	208h
LINE_CAPACITY	equ	127

	jp	shell
	jp	shell
	pad_to	SYSTEM_START + AUTORUN_OFFSET - 1
line_buffer:
	db	LINE_CAPACITY
line_length:
	db	0
line_text:
	ds	LINE_CAPACITY + 1	; a zero ends it
