; The four disk formats, and the header through which each drive has one of them.

CHECK_VECTORS	equ	0FD80h		; where XtalDOS has them; this DOS needs none
CHECK_SIZE	equ	16
SPARE_MAPS	equ	CHECK_VECTORS	; so the maps of drives 2 and 3 have the room

disk_header	macro	number, map
	dw	0, 0, 0, 0		; no skew table, and CP/M's work space
	dw	DIRECTORY_BUFFER
	dw	format_40_single	; set by assign_formats and measure_disk
	dw	CHECK_VECTORS + number * CHECK_SIZE
	dw	map
	endm

disk_headers:
	disk_header	0, allocation_maps
	disk_header	1, allocation_maps + MAP_SIZE
	disk_header	2, SPARE_MAPS
	disk_header	3, SPARE_MAPS + MAP_SIZE

disk_format	macro	records, blocks, entries, directory_map, system_tracks
	dw	records			; SPT
	db	4, 15, 0		; BSH, BLM, EXM: 2 KiB blocks, one extent to an entry
	dw	blocks - 1		; DSM
	dw	entries - 1		; DRM
	db	directory_map, 0	; AL0, AL1
	dw	CHECK_SIZE		; CKS
	dw	system_tracks		; OFF
	endm

; In this order for assign_formats. A double-sided track is both sides of a cylinder.
format_40_single:	disk_format	40, 95, 64, 80h, 2
format_40_double:	disk_format	80, 195, 128, 0C0h, 1
format_80_single:	disk_format	40, 195, 128, 0C0h, 2
format_80_double:	disk_format	80, MOST_BLOCKS, 128, 0C0h, 1
