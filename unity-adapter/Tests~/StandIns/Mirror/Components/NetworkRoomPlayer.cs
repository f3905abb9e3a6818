namespace Mirror
{
    public partial class NetworkRoomPlayer : NetworkBehaviour
    {
        [SyncVar] public bool readyToBegin;
        [SyncVar] public int index;

        [Command]
        public void CmdChangeReadyState(bool readyState) { }
    }
}
