; Errors that a call cannot return. Each goes through a vector after the DOS's entry, which a
; program may point at its own handler, as Xtal BASIC does. A handler need not return. If it
; does, A = 0 asks for another try at a disk transfer, and anything else ignores the error.
; The DOS's own handlers ask the user, and end the program with a warm start if refused.

default_error_vectors:
	dw	report_bad_data
	dw	report_no_drive
	dw	report_read_only
	dw	report_locked_file
	dw	report_protected
	dw	report_no_sector
	dw	report_no_disk

; The vector for each of the MOS's disk errors, from DISK_BAD_DATA up.
disk_error_vectors:
	db	low bad_data_vector, low protected_vector, low no_sector_vector
	db	low not_ready_vector, low no_drive_vector

; Raises the MOS's disk error A. Z if the transfer is to be tried again. Keeps BC.
raise_disk_error:
	dec	a
	cp	DISK_NO_DRIVE
	jr	c,_known
	ld	a,DISK_NO_DRIVE - 1
_known:	ld	hl,disk_error_vectors
	call	add_hl_a
	ld	a,(MOS_DRIVE)
	ld	(error_drive),a
	call	discard_sector		; or every later call would meet the same error
	xor	a			; the user may change the disk now
	ld	(mapped_drives),a
	ld	l,(hl)
	jr	call_handler

; Raises the error whose vector's low byte is L, for the selected drive. Keeps BC.
raise_error:
	ld	a,(drive)
	ld	(error_drive),a
call_handler:
	ld	h,high error_vectors
	call	load_hl
	push	ix
	push	bc
	call	jump_hl
	pop	bc
	pop	ix
	or	a
	ret

; Returns only if DRV_SETRO has not protected the selected drive. Keeps BC, DE and HL.
require_writable_drive:
	push	hl
	ld	hl,protected_drives
	ld	a,(drive_bit)
	and	(hl)
	pop	hl
	ret	z
	ld	l,low read_only_vector
	jr	raise_fatal_error

no_such_drive:
	ld	(drive),a
	ld	l,low no_drive_vector
raise_fatal_error:
	call	raise_error
	jp	bios_wboot

; A program with a handler hears of this as bad data.
unsound_directory:
	call	start_drive_report
	call	print_inline
	db	"bad directory, or wrong format", 0
	ld	hl,(bad_data_vector)
	ld	de,report_bad_data
	or	a
	sbc	hl,de
	ld	l,low bad_data_vector
	jr	nz,raise_fatal_error
	jp	bios_wboot

; Raises the error for the locked file named in the entry or FCB at HL. If the handler returns,
; unlocks the file.
offer_to_unlock:
	ld	de,locked_fcb
	ld	bc,FCB_EXTENT
	ldir
	ld	l,low locked_file_vector
	call	raise_error
	push	ix
	ld	ix,locked_fcb
	ld	a,(drive)
	inc	a
	ld	(ix+FCB_DRIVE),a
	res	ATTRIBUTE_BIT,(ix+FCB_LOCKED)
	call	set_file_attributes
	pop	ix
	xor	a
	jp	return_a

report_locked_file:
	call	start_report
	ld	hl,locked_fcb
	call	print_file_name
	call	print_inline
	db	" is locked. Unlock", 0
	jp	ask_to_go_on

report_read_only:
	call	start_report
	call	print_inline
	db	"set to read-only", 0
	ret

report_no_drive:
	ld	a,(error_drive)
	cp	DRIVES
	jr	c,report_no_disk
	call	fresh_line
	call	print_inline
	db	"The drives are 0 to 3", 0
	ret

report_no_disk:
	call	offer_retry
	db	"no disk", 0

report_bad_data:
	call	offer_retry
	db	"bad data", 0

report_protected:
	call	offer_retry
	db	"write-protected", 0

report_no_sector:
	call	offer_retry
	db	"sector not found", 0

; Ends a handler, with the text after the call as the cause.
offer_retry:
	call	start_report
	pop	hl
	call	print_text
	call	print_inline
	db	". Retry", 0
	ld	a,(MOS_WRITING)
	or	a
	jr	z,ask_to_go_on
	call	print_inline		; on any other, the sector would land in the wrong file
	db	CR, LF, "on the same disk", 0
ask_to_go_on:
	call	ask
	jp	nz,bios_wboot
	xor	a
	ret

start_drive_report:
	ld	a,(drive)
	ld	(error_drive),a
; Starts a line about error_drive.
start_report:
	call	fresh_line
	ld	a,(error_drive)
	call	print_drive
	ld	a,' '
	jp	put_character

; Ends a question and waits for Y or N. Z for yes. Keeps BC, DE and HL.
ask:	call	print_inline
	db	" (Y/N)?", 0
_key:	call	wait_key
	cp	CTRL_C
	jp	z,bios_wboot
	call	upper_case
	cp	'Y'
	jr	z,_answer
	cp	'N'
	jr	nz,_key
_answer:
	call	put_character
	cp	'Y'
	push	af
	call	new_line
	pop	af
	ret
