; The ways back to the shell when a program ends.

JP_OPCODE	equ	0C3h
DRIVE_NIBBLE	equ	0Fh
SHELL_RECORD	equ	(SHELL_START - SYSTEM_START) / RECORD_SIZE
SHELL_RECORDS	equ	(shell_code_end - SHELL_START + RECORD_SIZE - 1) / RECORD_SIZE

warm_start:
	ld	sp,dos_stack
	call	install_vectors
; After a RET, page zero stays as the program left it, so that it can stay resident.
program_returned:
	ld	sp,dos_stack
	ei
	call	reset_for_shell
	call	shell_is_intact
	call	nz,reload_shell
	jp	shell

install_vectors:
	ld	a,JP_OPCODE
	ld	(WARM_START),a
	ld	(BDOS),a
	ld	hl,bios_wboot
	ld	(WARM_START + 1),hl
	ld	hl,dos_entry
	ld	(BDOS + 1),hl
	ld	hl,WARM_START
	ld	(MOS_BREAK_VECTOR),hl
	ld	hl,disk_headers
	ld	(MOS_DISK_HEADERS),hl
	ret

; Resets the error vectors and the drives, and takes the user and drive from page zero.
reset_for_shell:
	ld	hl,default_error_vectors
	ld	de,error_vectors
	ld	bc,error_vectors_end - error_vectors
	ldir
	call	reset_all_drives
	ld	hl,MOS_SECTOR_BUFFER
	ld	(MOS_BUFFER_ADDRESS),hl
	ld	hl,USER_AND_DRIVE
	ld	a,(hl)
	and	DRIVE_NIBBLE
	cp	DRIVES
	jr	c,_valid
	xor	a			; the program used the byte for something else
	ld	(hl),a
_valid:	ld	c,a
	xor	(hl)
	rept	4
	rrca
	endm
	ld	(user),a
	ld	a,c
	jp	set_current_drive

; Z if the shell's code is as it was at the cold start. Then no system disk is needed.
shell_is_intact:
	call	sum_shell
	ld	de,(shell_checksum)
	or	a
	sbc	hl,de
	ret

; HL = a checksum of the shell's code: each byte is added in, and the sum is multiplied by 5.
sum_shell:
	ld	ix,shell_code
	ld	bc,shell_code_end - shell_code
	ld	hl,0
_byte:	ld	d,h
	ld	e,l
	add	hl,hl
	add	hl,hl
	adc	hl,de
	ld	e,(ix+0)
	ld	d,0
	adc	hl,de
	inc	ix
	dec	bc
	ld	a,b
	or	c
	jr	nz,_byte
	ret

; Reads the shell back from drive 0. If that disk has another system, boots it instead.
reload_shell:
	xor	a
	call	select_drive
	ld	de,SHELL_START
	ld	hl,SHELL_RECORD
	ld	b,SHELL_RECORDS
_record:
	call	read_system_record
	ex	de,hl
	ld	a,RECORD_SIZE
	call	add_hl_a
	ex	de,hl
	inc	l
	djnz	_record
	call	shell_is_intact
	ret	z
	ld	de,SHELL_START
	ld	hl,0
	call	read_system_record
	ex	de,hl			; an unused system area is one byte repeated
	ld	a,(hl)
	ld	b,BOOT_ADDRESS_BYTES - 1
_header:
	inc	hl
	cp	(hl)
	jr	nz,reboot
	djnz	_header
	call	start_drive_report
	call	print_inline
	db	"needs a system disk, then a key", 0
	call	wait_key
	call	discard_sector
	jr	reload_shell

BOOT_ADDRESS_BYTES	equ	6

; Reads record L of track H to DE. Keeps BC, DE and HL.
read_system_record:
	push	bc
	ld	b,low bios_read
	ld	c,READ_BUFFERED
	call	transfer_record
	pop	bc
	ret

; Has the MOS boot whatever is in drive 0.
reboot:	ld	sp,dos_stack
	call	release_sector
	ld	sp,MOS_STACK
	ld	a,1			; drive 0's bit
	out	(PORT_DRIVE),a
	out	(PORT_PAGING),a
	jp	ROM_BOOT

; S_MONITOR, and the MOS command. The monitor's X and Y come back through a warm start.
enter_monitor:
	call	flush_sector
	mcal	ZINIT
