#!/usr/bin/env bash
# The page of `explain`, stepped in a browser.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

command -v chromium >/dev/null || skip "chromium is not installed"

test_keys_step_through_the_frames() {
    expect_ok explain scan --rung gpu/naive -o page.html
    cat >>page.html <<'END'
<script>
const seen = ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "ArrowRight", "Home"].map(key => {
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  return [...document.querySelectorAll("svg")].flatMap((svg, i) => svg.getClientRects().length ? [i + 1] : []);
});
document.title = "visible " + seen.join(" ");
</script>
END
    chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --user-data-dir="$PWD/profile" --dump-dom "file://$PWD/page.html" >dom 2>stderr
    expect_in dom '<title>visible 1 2 3 2 4 4 1</title>'
}

run_tests
