# The checks of scripts/check-platforms that open the Windows viewer on Xvfb. They find its controls as the window tests do.

# Usage: open_window ARGUMENT... The window ends with the check.
open_window() {
    Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1360x800x24 >display 2>/dev/null &
    server=$!
    # Wine's desktop belongs to the display of the first program, so every check starts Wine afresh.
    trap 'wineserver -k; kill "$server"' EXIT
    wineserver -k || true
    eventually test -s display
    export DISPLAY=:$(<display) SKIRMISH_VIEWER_REPORT=report.json LP_NUM_THREADS=1
    # Without Wine's sound drivers it is a machine with no sound device, whatever this one has.
    WINEDLLOVERRIDES="$WINEDLLOVERRIDES;winealsa.drv,winepulse.drv,wineoss.drv=" \
        there view "$@" --size 1280x720 >printed 2>&1 &
}

eventually() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || { echo "Waited in vain for: $*" >&2; cat printed >&2; return 1; }
        sleep 0.2
    done
}

reports() { jq -e "$@" report.json; }
shows() { reports --arg pattern "$1" 'any(.texts[]; .[0] | test($pattern))'; }

# Usage: click PATTERN. The window must see the pointer arrive before it sees the button.
click() {
    local x y
    eventually shows "$1"
    read -r x y < <(reports -r --arg pattern "$1" 'last(.texts[] | select(.[0] | test($pattern)))[1:] | map(round) | @tsv')
    xdotool mousemove --window "$(xdotool search --name '^Skirmish$')" "$x" "$y"
    eventually reports ".pointer == [$x, $y]"
    xdotool click 1
}

the_window_takes_clicks_and_keys_and_prints_nothing() {
    open_window ambush
    # By then blows have been struck, each with its sound.
    eventually shows '^ *tick ([3-9]..|....) *$'
    click '^Hit$'
    eventually shows '^Previous$'
    xdotool key Home
    eventually shows '^ *tick 0 *$'
    xdotool key p
    eventually test -s ambush-seed1-1.png
    diff /dev/null printed
}

the_window_saves_a_world_and_reloads_it() {
    local world=$folder/keep.world.yaml
    copy_keep
    sed 's/weight: 1.5/weight: 3/' "$world" >expected
    open_window "$folder\\keep.world.yaml" --tick 20 --panel edit
    click '^Find any number'
    xdotool type 'disengage weight'
    eventually shows '^disengage weight$'
    click '^1\.5$'
    xdotool sleep 1 key --delay 300 3 Return
    click '^Save'
    eventually cmp expected "$world"
    sed -i 's/garrison:/wardens:/' "$world"
    eventually shows '^wardens'
}

# The second run writes over a file that the viewer has open.
the_window_follows_a_game() {
    local name
    build_c examples/yard
    open_window --follow game.jsonl.zst
    for name in Morning Evening; do
        echo "name: $name" | cat - "$capi/examples/yard.yaml" >yard.yaml
        run_on windows ./yard.exe yard.yaml game.jsonl.zst >/dev/null
        eventually shows "^$name"
        eventually shows '^Stopped at 30\.0 s'
        eventually shows '^0/3$'
    done
}
