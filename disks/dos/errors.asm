; Errors that the user has to settle. Giving up ends the program with a warm start.

; Reports the MOS's disk error A, and returns if the user wants another try. Keeps BC.
offer_retry:
	push	af
	ld	a,(MOS_DRIVE)
	call	start_report
	pop	af
	ld	hl,bad_data_text
	cp	DISK_PROTECTED
	jr	c,_report
	ld	hl,protected_text
	jr	z,_report
	cp	DISK_NO_SECTOR
	ld	hl,no_sector_text
	jr	z,_report
	ld	hl,no_disk_text
_report:
	call	print_text
	call	print_inline
	db	". Retry", 0
	call	discard_on_refusal
	ret	z
give_up:
	call	discard_sector
	jp	bios_warm_start

; As ask, for a sector that could not be written: CTRL-C must not try it yet again.
discard_on_refusal:
	ld	hl,write_deferred
	ld	d,(hl)
	ld	(hl),0
	call	ask
	ld	(hl),d
	ret

bad_data_text:	db	"bad data", 0
protected_text:	db	"write-protected", 0
no_sector_text:	db	"sector not found", 0
no_disk_text:	db	"no disk", 0

no_such_drive:
	call	fresh_line
	call	abort
	db	"The drives are 0 to 3", 0

unsound_directory:
	call	start_drive_report
	call	abort
	db	"bad directory, or wrong format", 0

; Returns only if DRV_SETRO has not protected the selected drive. Keeps BC, DE and HL.
require_writable_drive:
	push	hl
	ld	hl,protected_drives
	ld	a,(drive_bit)
	and	(hl)
	pop	hl
	ret	z
	call	start_drive_report
	call	abort
	db	"set to read-only", 0

; Prints the text after the call and ends the program.
abort:	pop	hl
	call	print_text
	jp	bios_warm_start

; Unlocks the file named in the entry or FCB at HL, if the user agrees.
offer_to_unlock:
	ld	de,locked_fcb
	ld	bc,FCB_EXTENT
	ldir
	call	start_drive_report
	ld	hl,locked_fcb
	call	print_file_name
	call	print_inline
	db	" is locked. Unlock", 0
	call	ask
	jp	nz,bios_warm_start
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

start_drive_report:
	ld	a,(drive)
; Starts a line about drive A.
start_report:
	push	af
	call	fresh_line
	pop	af
	call	print_drive
	ld	a,' '
	mcal	ZOUTC
	ret

; Ends a question and waits for Y or N. Z for yes. Keeps BC, DE and HL.
ask:	call	print_inline
	db	" (Y/N)?", 0
_key:	call	wait_key
	cp	CTRL_C
	jp	z,bios_warm_start
	call	upper_case
	cp	'Y'
	jr	z,_answer
	cp	'N'
	jr	nz,_key
_answer:
	mcal	ZOUTC
	push	af
	call	new_line
	pop	af
	cp	'Y'
	ret
