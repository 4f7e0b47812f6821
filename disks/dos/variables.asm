; Everything that changes, except what is the shell's.

; The call in progress.
caller_stack:		dw	0
result:			dw	0
bios_disturbed:		db	0	; 1: the BIOS may be on another drive or buffer
error_drive:		db	0

; What programs set.
current_drive:		db	0
user:			db	0
dma_address:		dw	DEFAULT_DMA

; A bit for each drive. A reset clears its bit in all of these.
drive_sets:
logged_drives:		db	0	; used since the reset
protected_drives:	db	0	; by DRV_SETRO
mapped_drives:		db	0	; the allocation map can be trusted
drive_sets_end:

; The selected drive.
drive:			db	0
drive_bit:		db	0
map_address:		dw	0
format_address:		dw	0
format:			ds	DPB_SIZE

; The directory.
entry_number:		db	0
wanted_extent:		db	0	; or WILDCARD for any
wanted_module:		db	0
entry_action:		dw	0
search_fcb:		dw	shell_fcb
search_entry:		db	BEFORE_FIRST_ENTRY
locked_fcb:		ds	FCB_EXTENT

; Allocation.
bad_entry_seen:		db	0
unrecorded_blocks:	ds	DRIVES	; each drive's blocks that only an FCB knows of
allocation_maps:	ds	2 * MAP_SIZE	; of drives 0 and 1

write_deferred:		db	0	; the MOS's sector buffer may hold data of ours
column:			db	0
line_start_column:	db	0
held_key:		db	0	; the pending key, if the DOS has seen it
shell_checksum:		dw	0

DOS_STACK_SIZE	equ	128		; with room for a program's interrupt handler
			ds	DOS_STACK_SIZE
dos_stack:
