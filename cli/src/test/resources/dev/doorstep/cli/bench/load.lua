-- wrk's side of ChecksBenchmark. Arguments: health | stored TOKEN DOMAINS | new TOKEN

local function check(token, domain)
  local headers = { Authorization = "Bearer " .. token }
  return wrk.format("POST", "/api/v1/checks", headers, '{"input": "' .. domain .. '"}')
end

local function any_of(requests)
  math.randomseed(os.time())
  return function() return requests[math.random(#requests)] end
end

local next_request
statuses = {}

function init(args)
  local kind, token = args[1], args[2]
  if kind == "health" then
    next_request = any_of({ wrk.format("GET", "/healthz") })
  elseif kind == "stored" then
    local requests = {}
    for i = 1, tonumber(args[3]) do requests[i] = check(token, "stored" .. i .. ".test") end
    next_request = any_of(requests)
  else
    local sent, began = 0, os.time()
    next_request = function()
      sent = sent + 1
      return check(token, "new" .. began .. "-" .. sent .. ".test")
    end
  end
end

function request() return next_request() end

function response(status) statuses[status] = (statuses[status] or 0) + 1 end

local worker -- wrk runs with one thread

function setup(thread) worker = thread end

function done(summary)
  local counts = {}
  for status, count in pairs(worker:get("statuses")) do
    counts[#counts + 1] = string.format('"%d": %d', status, count)
  end
  local errors = summary.errors
  print(string.format('{"seconds": %f, "statuses": {%s}, "socket_errors": %d}',
    summary.duration / 1e6, table.concat(counts, ", "),
    errors.connect + errors.read + errors.write + errors.timeout))
end
