; The boot header and the cold start.

boot_header:
	dw	SYSTEM_START, SYSTEM_END, cold_start
	db	0			; for MOS_DRIVE_FORMATS; the disk tool sets it

cold_start:
	ld	sp,shell_stack
	call	print_inline
	db	CR, LF, "Free DOS 1.0", CR, LF, LF, 0	; the disk tool knows the DOS by this name
	call	assign_formats
	call	sum_shell
	ld	(shell_checksum),hl
	xor	a
	ld	(IOBYTE),a
	ld	(USER_AND_DRIVE),a
	call	install_vectors
	call	reset_for_shell
	ld	a,(line_length)
	or	a
	jp	z,shell
	jp	run_line

; Points each drive's header at the parameter block for the format that the boot header gave it.
assign_formats:
	ld	ix,disk_headers
	ld	a,(MOS_DRIVE_FORMATS)
	ld	c,a
	ld	b,DRIVES
_drive:	ld	hl,format_40_single
	ld	de,DPB_SIZE
	bit	0,c
	jr	z,_tracks
	add	hl,de
_tracks:
	bit	DRIVES,c
	jr	z,_assign
	add	hl,de
	add	hl,de
_assign:
	ld	(ix+DPH_DPB),l
	ld	(ix+DPH_DPB+1),h
	ld	e,DPH_SIZE
	add	ix,de
	rr	c
	djnz	_drive
	ret
