; CALL 5 arrives here, with the call's number in C and its argument in E or DE.
; The result is in HL, with A = L and B = H. C, DE, IX and IY are kept.

DOS_VERSION	equ	0020h

dos_entry:
	jp	dos_call

; Programs find these from the word at 0006. See errors.asm.
error_vectors:
bad_data_vector:	dw	0
no_drive_vector:	dw	0
read_only_vector:	dw	0
locked_file_vector:	dw	0
protected_vector:	dw	0
no_sector_vector:	dw	0
not_ready_vector:	dw	0
error_vectors_end:

dos_call:
	ld	(caller_stack),sp
	ld	sp,dos_stack
	push	ix
	push	de
	push	bc
	ld	hl,0
	ld	(result),hl
	ld	a,c
	cp	(calls_end - calls) / 2
	call	c,dispatch
	ld	hl,bios_disturbed
	srl	(hl)
	call	c,restore_bios
	pop	bc
	pop	de
	pop	ix
	ld	sp,(caller_stack)
	ld	hl,(result)
	ld	b,h
	ld	a,l
	or	a
	ret

; A call's routine gets the argument in DE and IX, and its low byte in A and C.
dispatch:
	ld	l,c
	add	hl,hl
	ld	bc,calls
	add	hl,bc
	call	load_hl
	push	de
	pop	ix
	ld	a,e
	ld	c,e
jump_hl:
	jp	(hl)

calls:	dw	bios_wboot		; 0
	dw	read_console
	dw	print_character
	dw	read_serial
	dw	bios_punch
	dw	bios_list		; 5
	dw	direct_console
	dw	get_iobyte
	dw	set_iobyte
	dw	print_string
	dw	read_line		; 10
	dw	console_status
	dw	get_version
	dw	reset_all_drives
	dw	set_current_drive
	dw	open_file		; 15
	dw	close_file
	dw	search_first
	dw	search_next
	dw	delete_file
	dw	read_sequential		; 20
	dw	write_sequential
	dw	make_file
	dw	rename_file
	dw	get_logged_drives
	dw	get_current_drive	; 25
	dw	set_dma_address
	dw	get_allocation_map
	dw	protect_drive
	dw	get_protected_drives
	dw	set_file_attributes	; 30
	dw	get_parameter_block
	dw	user_number
	dw	read_random
	dw	write_random
	dw	get_file_size		; 35
	dw	get_random_record
	dw	reset_drives
	dw	enter_monitor
	dw	set_password
	dw	write_random_zeroed	; 40
calls_end:

get_version:
	ld	hl,DOS_VERSION
return_hl:
	ld	(result),hl
	ret

return_failed:
	ld	a,FAILED
return_a:
	ld	(result),a
	ret

; Files are never scrambled, so there is nothing to do with a password.
set_password:
	ret

; Calls the BIOS entry whose address has the low byte A. Z if it returns A = 0.
; Keeps BC, DE, HL and IX, which a program's own entry might not.
call_bios:
	push	ix
	push	hl
	push	de
	push	bc
	ld	h,high BIOS_START
	ld	l,a
	call	jump_hl
	pop	bc
	pop	de
	pop	hl
	pop	ix
	or	a
	ret

; HL = the word at HL. Keeps the flags, BC and DE.
load_hl:
	ld	a,(hl)
	inc	hl
	ld	h,(hl)
	ld	l,a
	ret

; HL = IX + A. Keeps BC and DE.
fcb_field:
	push	ix
	pop	hl
; HL = HL + A. Keeps BC and DE.
add_hl_a:
	add	a,l
	ld	l,a
	ret	nc
	inc	h
	ret

; Zeroes B bytes from HL.
clear_bytes:
	ld	(hl),0
	inc	hl
	djnz	clear_bytes
	ret
