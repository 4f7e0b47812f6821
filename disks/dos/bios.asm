; CP/M's BIOS table. Each entry is a thin layer over a machine call. The DOS itself goes through
; the table, so a program can redirect the console or a drive by changing a jump.

KEY_READY	equ	0FFh

bios_boot:	jp	reboot
bios_wboot:	jp	warm_start
bios_const:	jp	key_status
bios_conin:	jp	key_in
bios_conout:	jp	screen_out
bios_list:	jp	printer_out
bios_punch:	jp	serial_out
bios_reader:	jp	serial_in
bios_home:	jp	home_disk
bios_seldsk:	jp	select_disk
bios_settrk:	jp	set_track
bios_setsec:	jp	set_record
bios_setdma:	jp	set_buffer
bios_read:	jp	read_from_disk
bios_write:	jp	write_to_disk
bios_listst:	jp	printer_status
bios_sectran:	jp	translate_record

; As in XtalDOS, a key that only this has seen lasts until the next poll.
key_status:
	ld	a,(held_key)
	or	a
	jr	z,_poll
	push	hl
	ld	hl,MOS_PENDING_KEY	; unless the program has gone to the MOS for it
	cp	(hl)
	pop	hl
	jr	z,_ready
	call	release_key
_poll:	mcal	ZRSCAN
	ret	z
_ready:	or	KEY_READY
	ret

release_key:
	xor	a
	ld	(held_key),a
	ret

key_in:	call	release_key
	mcal	ZKEYIN
	ret

screen_out:
	ld	a,c
	mcal	ZOUTC
	ret

printer_out:
	ld	a,c
	mcal	ZPOUT
	ret

serial_out:
	ld	a,c
	mcal	ZSLOUT
	ret

serial_in:
	mcal	ZSRLIN
	ret

select_disk:
	mcal	ZSLDSC
	ret

home_disk:
	ld	c,0
set_track:
	mcal	ZSETRK
	ret

set_record:
	mcal	ZSETSC
	ret

set_buffer:
	mcal	ZSETBF
	ret

read_from_disk:
	mcal	ZRD128
	ret

write_to_disk:
	ld	a,1
	ld	(write_deferred),a
	mcal	ZWR128
	ret

; Never promises that the printer is ready, as XtalDOS does not.
printer_status:
	xor	a
	ret

; There is no skew. XtalDOS lacks this entry, and enters the monitor.
translate_record:
	ld	h,b
	ld	l,c
	ret
