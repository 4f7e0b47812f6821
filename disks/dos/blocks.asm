; From a file's block numbers to places on the disk.

; HL = the first disk record of block DE.
first_disk_record:
	ex	de,hl
	rept	4			; times RECORDS_PER_BLOCK
	add	hl,hl
	endm
	ret

; The FCB's block, DE, is not a data block. The two double-sided formats start alike, so the disk
; may be larger than it was thought to be. Carry if the block is still not on it.
recheck_block:
	ld	a,d
	or	e
	push	de
	call	nz,rebuild_map
	pop	de
	jp	is_data_block
