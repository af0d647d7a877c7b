# For a Gitea with no users, whose address --base-url gives.
# No flow has a `wait`, and each `get` reads once with no check before it: it must give the final answer.
test:
  setup: sign-up.flow
