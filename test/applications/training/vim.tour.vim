" A day's work in files of many kinds.
syntax on
filetype plugin indent on
set lines=50 columns=120 nomore hidden undofile undodir=. wildmenu wildoptions=pum,fuzzy showcmd
set cursorline relativenumber list linebreak breakindent incsearch hlsearch smartcase ignorecase
set laststatus=2 statusline=%<%f\ %h%m%r%y%=%{&fenc}\ %-14.(%l,%c%V%)\ %P showmatch mouse=a
set complete=.,w,b completeopt=menu,popup viminfofile=info shortmess+=aA
packadd matchit
runtime menu.vim
colorscheme desert

function Type(keys)
  silent! call feedkeys(a:keys .. "\<Esc>", 'xt')
  redraw
endfunction

let edits = ['12jdapP', '5j>ip<ip=ip', 'vi(y$p', "\<C-V>3jI# ", "\<C-V>2jlld", "\<C-V>jj$A;",
  \ 'Vjj~gUiwguu', '3J', 'fe;,dt ', '*Nn#', '%[{]}[[]]', '}{)(', 'ci"text', 'dasdit', 'ddp3.',
  \ "qaA 12\<Esc>\<C-A>jq4@a", "ma9jd'a\<C-O>\<C-I>g;", "Rover\<BS>\<BS>", 'gqap', 'xp3rx',
  \ "ore\<C-N>\<C-N>\<C-P> s\<C-X>\<C-N>\<C-Y>\<C-W>\<C-T>\<C-D>\<Tab>\<C-R>a\<C-K>e'\<C-U>",
  \ "osrc/ev\<C-X>\<C-F>\<C-N>\<CR>\<C-X>\<C-L>", "/in\\w\\+\<CR>cgnout", "?\\v(if|for)>\<CR>",
  \ "\<C-D>\<C-U>\<C-E>\<C-Y>\<C-B>ztzzzbHMLgjgkg$", 'zMzrzjzozkzczRzi', "5u3\<C-R>g-g+",
  \ ":s/\\a\\+/\\=toupper(submatch(0))/gc\<CR>yna", ":.,+9sort u\<CR>", ":.,+3m+5|t.|center\<CR>",
  \ "\<C-W>s\<C-W>v\<C-W>J\<C-W>+\<C-W>x\<C-W>=\<C-W>w\<C-W>c\<C-W>o"]
for name in ['src/undo.c', 'src/Makefile', 'src/configure.ac', 'README.md', 'runtime/doc/quickref.txt',
    \ 'runtime/autoload/ccomplete.vim', 'runtime/tools/demoserver.py', 'runtime/tools/mve.awk',
    \ 'runtime/tutor/tutor.ja.utf-8', 'runtime/tutor/tutor.de', 'src/osdef.sh',
    \ 'runtime/indent/testdir/html.in', 'runtime/indent/testdir/vim.in']
  silent! execute 'edit' name | silent! execute 'saveas! copy.' .. expand('%:t')
  setlocal noreadonly modifiable
  silent! 300,$delete
  let &l:foldmethod = ['indent', 'syntax', 'marker'][bufnr() % 3]
  let &l:foldcolumn = bufnr() % 3
  normal! zR
  for keys in edits | call Type(keys) | endfor
  silent! retab 4 | silent! write | silent! earlier 5 | silent! edit!
endfor

silent! tabedit copy.README.md
setlocal spell textwidth=60 formatoptions+=an conceallevel=2 colorcolumn=+1
for turn in range(6) | call Type("]s1z=]szGA and a few more wrods, which wrap\<C-X>s") | endfor
call writefile(uniq(sort(split(join(readfile('README.txt')), '\A\+'))), 'words')
silent! mkspell! words words
silent! hardcopy > page.ps
setlocal cryptmethod=blowfish2 key=secret
silent! write! locked
setlocal key=

silent! helptags runtime/doc
for topic in ['pattern', 'i_CTRL-N', "'tabstop'", 'vim9'] | silent! execute 'help' topic | redraw | endfor
silent! helpgrep popup_c
silent! copen | silent! cnext | silent! clast | redraw | cclose
silent! grep -n 'u_save(' src/[a-f]*.c
silent! cdo normal! zz
silent! lvimgrep /^u_\w*(/ src/undo.c | silent! lopen | silent! lnext | redraw | lclose
silent! tabedit copy.undo.c
call Type("/u_save\<CR>[I[\<C-I>gdou_\<C-X>\<C-O>\<C-X>\<C-I>")
silent! diffsplit src/undo.c
call Type(']c]cdo]c[czr')
diffoff!
for line in ['se fold', 'e src/po', 'b co', 'hi Sp', 'call str', 'h win', 'au Buf', 'colo ', 'sy ', 'let g:']
  call Type(':' .. line .. "\<C-D>\<Tab>\<Tab>\<S-Tab>\<C-W>\<Up>\<C-U>")
endfor
iabbrev teh the
inoremap <expr> jk pumvisible() ? "\<C-Y>" : "\<Esc>"
call Type("oteh endjkq:k\<C-C>\<C-C>")
for listing in split('ls marks jumps changes registers undolist history map autocmd highlight syntax '
    \ .. 'command function let set\ all digraphs tabs clist scriptnames menu version', '\\\@<! ')
  silent! call execute(substitute(listing, '\\', '', ''))
endfor
silent! tabedit src/
silent! options
silent! mksession! session
silent! tabonly | silent! source session

silent! edit copy.undo.c
sign define note text=>> texthl=Error
call prop_type_add('note', #{highlight: 'Search'})
function Annotate(channel, message)
  let note = json_decode(a:message)
  call sign_place(0, 'notes', 'note', '', #{lnum: note.line})
  silent! call prop_add(note.line, 1, #{type: 'note', text: note.text, text_align: 'after'})
  silent! call prop_add(note.line, 1, #{type: 'note', length: 2})
  call popup_atcursor(note.text, #{border: [], padding: [0, 1, 0, 1], title: 'Note', time: 50})
endfunction
call writefile(range(1, 40)->map({_, n -> json_encode(#{line: n * 2, text: 'note ' .. n})}), 'notes')
let job = job_start(['cat', 'notes'], #{out_cb: 'Annotate'})
call timer_start(20, {-> execute('redraw')}, #{repeat: 5})
sleep 300m
call Type("ggjjiab\<CR>\<Esc>ddJu")
call popup_menu(matchfuzzy(getcompletion('', 'command'), 'tab'), #{maxheight: 9})
call Type("jjk\<CR>")

def Summarize(files: list<string>, least = 3): dict<any>
  var counts: dict<number> = {}
  var mean = 0.0
  for [index, file] in items(files)
    try
      for word in readfile(file)->join()->split('\W\+')->filter((_, w) => len(w) >= least)
        const stem = word[0 : 4]->tolower()
        counts[stem] = counts->get(stem, 0) + 1
        mean += (strchars(word) - mean) / 100
      endfor
    catch /E484/
      echomsg $'{index}: cannot read {fnamemodify(file, ":p:~:r")}'
    finally
      mean = round(mean * 10) / 10
    endtry
  endfor
  var [first, second; rest] = keys(counts)->sort((a, b) => counts[b] - counts[a])
  return {top: [first, second], mean: mean, total: values(counts)->reduce((a, b) => a + b, 0),
    rest: rest->copy()->mapnew((_, w) => printf('%-8s%4d', w, counts[w]))->slice(0, 9)}
enddef
echo string(deepcopy(Summarize(glob('src/[a-b]*.c', 0, 1) + ['missing'])))
call garbagecollect()
wviminfo! | rviminfo!
qall!
