# Names the release that every later commit must keep working, and the folder that outlasts a checkout.
# The other scripts source this file from the root of the repository.

release=7365027710eef493c8b1316e31a12a9dc302b551
cache=${XDG_CACHE_HOME:-$HOME/.cache}/linefeud-ci

need_release() {
    git cat-file -e "$release^{commit}" 2>/dev/null && return
    echo "this clone lacks the released commit $release; get it with: git fetch --unshallow" >&2
    exit 1
}
