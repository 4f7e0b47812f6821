; Constant reals. A series is its count of terms, and then their factors from the last.

real_quarter:	db	00h, 00h, 00h, 7Fh	; 1/4
real_half:	db	00h, 00h, 00h, 80h	; 1/2
real_one:	db	00h, 00h, 00h, 81h	; 1
real_aspect:	db	0ABh, 0AAh, 2Ah, 81h	; 4/3, which makes a circle look round
real_pi:	db	0DBh, 0Fh, 49h, 82h	; pi
real_two_pi:	db	0DBh, 0Fh, 49h, 83h	; 2 pi
real_half_pi:	db	0DBh, 0Fh, 49h, 81h	; pi/2
real_quarter_pi:
		db	0DBh, 0Fh, 49h, 80h	; pi/4
real_tan_eighth:
		db	0CDh, 13h, 54h, 7Fh	; tan(pi/8)
real_root_half:	db	0F3h, 04h, 35h, 80h	; the square root of 1/2
real_ln_2:	db	18h, 72h, 31h, 80h	; ln 2
real_ln_10:	db	8Eh, 5Dh, 13h, 82h	; ln 10
real_degree:	db	35h, 0FAh, 0Eh, 7Bh	; pi/180
real_radian:	db	5Bh, 2Eh, 65h, 86h	; 57.29527: as in Xtal BASIC, short of 180/pi
real_full_turn:	db	00h, 00h, 00h, 8Bh	; 1024, in the MOS's angles
real_angle_unit:
		db	83h, 0F9h, 22h, 88h	; a radian in the MOS's angles

; From 10 up: all that are exact.
powers_of_ten:
	db	00h, 00h, 20h, 84h	; 1E1
	db	00h, 00h, 48h, 87h	; 1E2
	db	00h, 00h, 7Ah, 8Ah	; 1E3
	db	00h, 40h, 1Ch, 8Eh	; 1E4
	db	00h, 50h, 43h, 91h	; 1E5
	db	00h, 24h, 74h, 94h	; 1E6
	db	80h, 96h, 18h, 98h	; 1E7
	db	20h, 0BCh, 3Eh, 9Bh	; 1E8
	db	28h, 6Bh, 6Eh, 9Eh	; 1E9
	db	0F9h, 02h, 15h, 0A2h	; 1E10
EXACT_POWERS	equ	($ - powers_of_ten) / REAL_SIZE

; sin(2 pi x) / x, in powers of x squared. The last term is trimmed so that the peak is one bit
; above 1, as Xtal BASIC's is: that decides the outermost pixels of many circles.
sine_series:
	db	6
	db	0D4h, 44h, 0EAh, 84h	; -(2 pi)^11 / 11!, less 3%
	db	1Ah, 3Ch, 28h, 86h	; (2 pi)^9 / 9!
	db	66h, 69h, 99h, 87h	; -(2 pi)^7 / 7!
	db	0E3h, 35h, 23h, 87h	; (2 pi)^5 / 5!
	db	0E7h, 5Dh, 0A5h, 86h	; -(2 pi)^3 / 3!
	db	0DBh, 0Fh, 49h, 83h	; (2 pi)^1 / 1!

; atan(x) / x, in powers of x squared.
arctangent_series:
	db	8
	db	89h, 88h, 88h, 7Dh	; -1/15
	db	0D9h, 89h, 1Dh, 7Dh	; 1/13
	db	8Ch, 2Eh, 0BAh, 7Dh	; -1/11
	db	39h, 8Eh, 63h, 7Dh	; 1/9
	db	25h, 49h, 92h, 7Eh	; -1/7
	db	0CDh, 0CCh, 4Ch, 7Eh	; 1/5
	db	0ABh, 0AAh, 0AAh, 7Fh	; -1/3
	db	00h, 00h, 00h, 81h	; 1/1

; ln((1 + x) / (1 - x)) / x, in powers of x squared.
logarithm_series:
	db	4
	db	25h, 49h, 12h, 7Fh	; 2/7
	db	0CDh, 0CCh, 4Ch, 7Fh	; 2/5
	db	0ABh, 0AAh, 2Ah, 80h	; 2/3
	db	00h, 00h, 00h, 82h	; 2/1

; 2 to the x, in powers of x.
exponential_series:
	db	8
	db	0FEh, 0E5h, 7Fh, 70h	; (ln 2)^7 / 7!
	db	89h, 84h, 21h, 74h	; (ln 2)^6 / 6!
	db	0FFh, 0C3h, 2Eh, 77h	; (ln 2)^5 / 5!
	db	5Bh, 95h, 1Dh, 7Ah	; (ln 2)^4 / 4!
	db	47h, 58h, 63h, 7Ch	; (ln 2)^3 / 3!
	db	0F0h, 0FDh, 75h, 7Eh	; (ln 2)^2 / 2!
	db	18h, 72h, 31h, 80h	; (ln 2)^1 / 1!
	db	00h, 00h, 00h, 81h	; (ln 2)^0 / 0!
