; Noticing that a disk has been changed for one of another format.
;
; The drive gives no sign of a change, and measuring a disk takes over a second. So each walk of
; the directory looks at the first block of the first entry, which it reads anyway, and the disk
; is measured only if that is not the block in first_blocks. Before free space is counted or used,
; only block 1 will do: every other format keeps it for the directory.
;
; Programs are timed and seeded by the DOS's T-states and by R, so a disk that passes must cost
; what a plain read of the record does. The instructions marked "pad" see to that.

TRUST_EMPTY	equ	0
MEASURE_EMPTY	equ	1		; an empty directory is measured in full too

; Starts rebuild_map's walk, and goes on at HL as if from next_entry.
begin_rebuild:
	push	hl
	call	reset_map
	xor	a
	ld	(bad_entry_seen),a
	ld	(entry_number),a
	ld	a,5			; pad
_pad:	dec	a
	jr	nz,_pad
	nop
	nop
	ld	a,(format + DPB_AL0)
	rlca				; 1 if the directory has one block
	ld	b,a
	ld	c,MEASURE_EMPTY
	jr	check_first_entry

; As next_entry, for entry A = 0.
first_entry:
	ld	c,a			; TRUST_EMPTY
	ld	a,(drive)
	add	a,low first_blocks
	ld	l,a
	ld	h,high first_blocks
	ld	b,(hl)
	nop				; pad
	inc	de
	inc	de
; Reads the first entry afresh, and measures the disk unless the entry starts with block B.
; C = TRUST_ or MEASURE_EMPTY.
check_first_entry:
	push	bc
	ld	hl,0
	ld	de,DIRECTORY_BUFFER
	ld	c,READ_AFRESH
	call	read_disk_record
	ld	hl,(DIRECTORY_BUFFER + FCB_BLOCKS)
	pop	bc
	ld	a,l
	sub	b
	or	h
	ex	de,hl
	ret	z
	push	bc
	call	first_block
	or	c
	call	measure_disk
	pop	af			; MEASURE_EMPTY is the carry
	call	c,reset_map
	call	read_directory_buffered
	ld	a,(drive)
	ld	hl,first_blocks
	call	add_hl_a
	call	first_block
	jr	nz,_note
	ld	a,(format + DPB_AL0)	; the first file will start just after the directory
	rlca
	rlca
	dec	a
_note:	ld	(hl),a
	jp	current_entry

; A = the low byte of the first entry's first block, or 0 and Z if it has none. Keeps BC, DE and HL.
first_block:
	ld	a,(DIRECTORY_BUFFER + FCB_BLOCKS)
	cp	FREE_ENTRY
	jr	nz,_used
	xor	a
_used:	or	a
	ret
