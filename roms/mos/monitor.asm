; The monitor's prompt.

enter_monitor:
bad_command:
monitor:
        ld sp,stack_top
        call start_line
        ld de,line_buffer
        call read_line
        jr monitor
arithmetic equ bad_command
print_decimal equ bad_command
decimal_to_hex equ bad_command
modify_memory equ bad_command
read_command equ bad_command
write_command equ bad_command
tabulate equ bad_command
print_registers equ bad_command
show_registers equ bad_command
parse_hex_word equ bad_command
parse_hex_byte equ bad_command
skip_separators equ bad_command
plot equ bad_command
plot_dashed equ bad_command
test_point equ bad_command
test_point_xy equ bad_command
draw_line equ bad_command
draw_polygon equ bad_command
add_origin equ bad_command
locate_pixel equ bad_command
write_graphics_byte equ bad_command
flood_fill equ bad_command
multiply equ bad_command
