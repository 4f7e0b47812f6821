; The part of the MOS interface that the programs on our disks use. The original ROM and the
; free firmware both provide all of it.

; A machine call: RST 08, then the function's number.
mcal	macro	function
	rst	08h
	db	function
	endm

ZINIT	equ	9Ah		; enter the monitor
ZRSCAN	equ	9Bh		; A = a newly pressed key, or 0 and Z
ZKEYIN	equ	9Ch		; A = the pending key, else wait for one
ZOUTC	equ	9Eh		; print A
ZPOUT	equ	9Fh		; A to the printer
ZSLOUT	equ	0A0h		; A to the serial port
ZSRLIN	equ	0A1h		; A from the serial port
ZWSECT	equ	0A3h		; write the sector named at MOS_DRIVE
ZHMDSC	equ	0AFh		; take the head of MOS_DRIVE to track 0
ZSLDSC	equ	0B6h		; C = drive for ZRD128 and ZWR128; HL = its parameter header
ZSETRK	equ	0B7h		; C = track
ZSETSC	equ	0B8h		; C = record within the track
ZSETBF	equ	0B9h		; BC = the record's buffer
ZRD128	equ	0BAh		; read the record; C = a READ_ mode. NZ: A = a DISK_ error
ZWR128	equ	0BBh		; write the record; C = a WRITE_ mode. NZ: A = a DISK_ error

READ_BUFFERED	equ	0
READ_AFRESH	equ	1
WRITE_DEFERRED	equ	0
WRITE_AT_ONCE	equ	1
WRITE_NEW_BLOCK	equ	2	; deferred, and the block's old contents need not be read

DISK_BAD_DATA	equ	1
DISK_PROTECTED	equ	2
DISK_NO_SECTOR	equ	3
DISK_NOT_READY	equ	4
DISK_NO_DRIVE	equ	5

; The scratch pad.
MOS_BREAK_VECTOR	equ	0FB30h	; where SHIFT-BREAK goes
MOS_SCREEN_FLAGS	equ	0FB45h
ADDRESSING_BIT		equ	3	; the next byte printed is a cursor coordinate
MOS_COLUMN		equ	0FB4Ah
MOS_ROW			equ	0FB4Bh
MOS_COLUMNS		equ	0FB4Fh
MOS_DRIVE		equ	0FB50h	; drive, track and sector of the sector buffer
MOS_TRACK		equ	0FB51h
MOS_SECTOR		equ	0FB52h
MOS_BUFFER_ADDRESS	equ	0FB53h
MOS_WRITING		equ	0FB55h	; 1 if the last transfer was a write
MOS_BUFFER_VALID	equ	0FB86h
MOS_NEW_RECORDS		equ	0FB87h	; records left of a WRITE_NEW_BLOCK
MOS_BUFFER_DIRTY	equ	0FB88h
MOS_STEP_RATE		equ	0FBB0h	; the low bits of a seek command
MOS_DRIVE_FORMATS	equ	0FBB1h	; bit n: drive n has two sides; bit n+4: 80 tracks
MOS_PENDING_KEY		equ	0FBB2h	; set by ZRSCAN, taken by ZKEYIN
MOS_DISK_HEADERS	equ	0FBB3h
MOS_STACK		equ	0FCFFh
MOS_SECTOR_BUFFER	equ	0FE00h

ROM_BOOT	equ	00E1h		; boot from drive 0; the ROM must be paged in
PORT_DRIVE	equ	23h		; bit n selects drive n
SIDE_1		equ	10h		; and this bit its second side
PORT_PAGING	equ	24h		; any access swaps ROM and RAM

; Keys and screen codes.
CTRL_C		equ	03h
BACKSPACE	equ	08h
TAB		equ	09h
LF		equ	0Ah
CR		equ	0Dh
CLEAR_40	equ	0Eh		; clear the screen and set 40 columns
CLEAR_80	equ	10h
CURSOR_ON	equ	11h
CTRL_S		equ	13h
CURSOR_OFF	equ	14h
CTRL_X		equ	18h
DELETE		equ	19h
END_OF_TEXT	equ	1Ah

LAST_ROW	equ	23
