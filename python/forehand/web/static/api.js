// Requests to the server. A refusal is thrown as an error with its `status`.

async function request(method, path, query, signal, body) {
  let response;
  try {
    response = await fetch(`api/${path}?${new URLSearchParams(query)}`, { method, signal, body });
  } catch {
    signal?.throwIfAborted();
    throw new Error("the server does not answer. Is forehand serve still running?");
  }
  const data = await response.json().catch(() => undefined);
  signal?.throwIfAborted();
  if (response.ok) return data;
  const reason = data?.error ?? `the server answered ${response.status}`;
  throw Object.assign(new Error(reason), { status: response.status });
}

export const get = (path, query, signal) => request("GET", path, query, signal);
export const post = (path, query, signal, body) => request("POST", path, query, signal, body);
export const remove = (path, signal) => request("DELETE", path, {}, signal);
