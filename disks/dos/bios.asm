; CP/M's BIOS table. Each entry is a thin layer over a machine call.

KEY_READY	equ	0FFh
PRINTER_READY	equ	0FFh

bios_cold_start:
	jp	reboot
bios_warm_start:
	jp	warm_start
	jp	bios_console_status
	jp	wait_key
	jp	bios_console_out
	jp	bios_list
	jp	bios_punch
	jp	bios_reader
	jp	bios_home
	jp	bios_select_disk
	jp	bios_set_track
	jp	bios_set_sector
	jp	bios_set_dma
	jp	bios_read
	jp	bios_write
	jp	bios_list_status
	jp	bios_translate_sector

; As in XtalDOS, a key that only this has seen lasts until the next poll.
bios_console_status:
	call	key_held
	jr	nz,_ready
	mcal	ZRSCAN
	or	a
	ret	z
_ready:	or	KEY_READY
	ret

bios_console_out:
	ld	a,c
	mcal	ZOUTC
	ret

bios_list:
	ld	a,c
	mcal	ZPOUT
	ret

bios_punch:
	ld	a,c
	mcal	ZSLOUT
	ret

bios_reader:
	mcal	ZSRLIN
	ret

bios_select_disk:
	mcal	ZSLDSC
	ret

bios_home:
	ld	c,0
bios_set_track:
	mcal	ZSETRK
	ret

bios_set_sector:
	mcal	ZSETSC
	ret

bios_set_dma:
	mcal	ZSETBF
	ret

bios_read:
	mcal	ZRD128
	ret

bios_write:
	ld	a,1
	ld	(write_deferred),a
	mcal	ZWR128
	ret

bios_list_status:
	ld	a,PRINTER_READY
	ret

; There is no skew. XtalDOS lacks this entry, and enters the monitor.
bios_translate_sector:
	ld	h,b
	ld	l,c
	ret
