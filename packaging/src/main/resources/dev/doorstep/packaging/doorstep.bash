# Completion of doorstep for bash. Generated from its commands.

# Sets what is offered after a command or an option, and fails for anything else.
_doorstep_offer() {
  case $1 in
@OFFERS@
    *) return 1 ;;
  esac
}

_doorstep() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=doorstep words='' files='' done='' each
  for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if _doorstep_offer "$command $each -"; then command+=" $each"; fi
  done
  # Bash makes three words of --option=value.
  if [[ $word == = ]]; then word=; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi

  if [[ $previous != --* ]] || ! _doorstep_offer "$command $previous"; then
    if [[ $word == -* ]]; then _doorstep_offer "$command -"; else _doorstep_offer "$command"; fi
  fi
  if [[ $word == *,* ]]; then done=${word%,*},; fi
  COMPREPLY=()
  while IFS= read -r each; do COMPREPLY+=("$done$each"); done < <(
    compgen -W "$words" -- "${word##*,}"
    if [[ -n $files ]]; then compgen -f -- "${word##*,}"; fi
  )
  if [[ -n $files ]]; then compopt -o filenames 2>/dev/null; fi
  return 0
}

complete -F _doorstep doorstep
