-- For wrk. Its arguments are the body, and a text that each reply must hold.
-- Its last line gives the replies, the wrong ones, and the microseconds.
local threads = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  wrk.method, wrk.body, expected, wrong = "POST", arguments[1], arguments[2], 0
end

function response(status, headers, body)
  if status ~= 201 or not body:find(expected, 1, true) then wrong = wrong + 1 end
end

function done(summary)
  local errors = summary.errors
  local bad = errors.connect + errors.read + errors.write + errors.timeout
  for _, thread in ipairs(threads) do bad = bad + thread:get("wrong") end
  print(string.format("%d %d %d", summary.requests, bad, summary.duration))
end
