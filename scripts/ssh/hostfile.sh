# shellcheck shell=bash
# Reads the file of hosts for ssh-count.sh.

# parse_hosts FILE prints "NAME ADDRESS PORT THREADS" for each host, with - for what is not given. NAME is the login in
# signs that are safe in a path and for GNU parallel. A line that is no host is printed after a "!".
parse_hosts() {
	local LC_ALL=C word='[A-Za-z0-9_][A-Za-z0-9_.-]*' line name
	local login="^(@[A-Za-z0-9_.+-]+/)?(([1-9][0-9]{0,3})/)?(:|(($word@)?$word)(:([1-9][0-9]{0,4}))?)$"
	tr '\r\0' '\n?' <"$1" | sed -E $'s/^\xef\xbb\xbf//; s/(^|[[:space:]])#.*//' | tr , '\n' | while read -r line || [[ $line ]]; do
		if [[ $line =~ $login ]]; then
			name=${BASH_REMATCH[4]/@/_at_} name=${name/:/_port_}
			[[ ${BASH_REMATCH[5]} ]] || name=this-machine
			echo "$name ${BASH_REMATCH[5]:-:} ${BASH_REMATCH[8]:--} ${BASH_REMATCH[3]:--}"
		elif [[ $line ]]; then
			echo "! ${line@Q} is not a host, as in [THREADS/][USER@]NAME[:PORT]; put anything else into the ssh configuration"
		fi
	done | awk '$1 == "!" || !seen[$1]++'
}
