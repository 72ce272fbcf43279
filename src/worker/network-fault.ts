const NETWORK =
  /ERR_(CONNECTION_(RESET|REFUSED|CLOSED|ABORTED|FAILED|TIMED_OUT)|EMPTY_RESPONSE|NETWORK_CHANGED|INTERNET_DISCONNECTED|TIMED_OUT|SOCKET_NOT_CONNECTED|HTTP2_(PROTOCOL_ERROR|PING_FAILED))|NS_ERROR_(CONNECTION_REFUSED|NET_(RESET|INTERRUPT|TIMEOUT|EMPTY_RESPONSE))|Could not connect|connection was lost|Connection (reset|terminated|refused)/;

/** The name of the fault, if a navigation's error is one that may pass. */
export const networkFaultIn = (message: string): string | undefined => NETWORK.exec(message)?.[0];
