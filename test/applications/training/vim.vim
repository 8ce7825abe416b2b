" Edits a C file on the screen, as a person would.
syntax on
filetype plugin indent on
set number hlsearch lazyredraw& lines=50 columns=120 laststatus=2 ruler nomore
edit!
vsplit
for page in range(60)
  execute "normal! \<C-F>5jwwciwname\<Esc>oif (a) {\<CR>call(b);\<CR>}\<Esc>kyyp3kddu"
  redraw
endfor
normal! gg=600G
%s/\<\(win\|frame\)_\(\w\+\)/\2_of_\1/ge
silent global/^\s*\/\//normal! gqq
let counts = {}
for word in split(join(getline(1, '$')), '\W\+')
  let counts[word] = get(counts, word, 0) + 1
endfor
call append(0, map(sort(items(counts), {a, b -> b[1] - a[1]})[:99], 'printf("%s %d", v:val[0], v:val[1])'))
silent vimgrep /return/j src/[a-c]*.c
write
new
silent read src/window.c
diffthis
wincmd p
diffthis
redraw
1,300TOhtml
qall!
