import { describe, expect, test } from 'vitest';
import { linesThatMayHoldOne, MAY_HOLD_PASSWORD } from './passwords';
import { redactSecrets } from './secrets';

const lines = (text: string) => text.trim().split('\n');
/** Each password stands between « and ». */
const typed = (form: string) => form.replace(/[«»]/g, '');
const masked = (form: string) => form.replace(/«.*?»/g, '[secret]');

const COMMANDS = lines(`
sqlcmd -U sa -P «Sq1cmdPass!»
sqlcmd -S db -U sa -P '«two words»' -Q "select 1"
mongosh -p «M0ngoPass»
mongosh -u admin -p «letmein» shop
mongodump -p «letmein» -u admin
twine upload -p «Tw1nePass» dist/*
npm config set //host/:_authToken «NpmT0ken77»
echo «Sud0Passw» | sudo -S apt update
echo '«letmein»' | sudo -kS reboot
printf '%s\\n' «letmein» | sudo -S ls
sudo -S ls <<< "«letmein»"
echo "«bob:letmein»" | sudo chpasswd
echo «letmein» | passwd --stdin bob
echo «letmein» | podman login -u bob --password-stdin
echo «123456» | gpg --batch --passphrase-fd 0 -d a.gpg
CREATE USER bob IDENTIFIED BY '«Ident1fied»';
alter user bob identified with caching_sha2_password by '«letmein»';
CREATE USER scott IDENTIFIED BY «tiger123»;
ALTER ROLE app WITH PASSWORD '«letmein»';
CREATE LOGIN app WITH PASSWORD = '«letmein»';
curl 'https://api.test/v1?key=«Qu3ryKey77»&q=shoes'
curl https://api.test/v1?q=shoes&apikey=«abc123xyz»
ldapsearch -x -D cn=admin,dc=test -w «letmein»
az login -u bob -p «Azure2024»
oc login https://api.test:6443 -u dev -p «developer»
helm registry login reg.test -u bob -p «hunter2»
cqlsh db -u cassandra -p «cassandra»
mosquitto_pub -t a -u bob -P «letmein»
ipmitool -H bmc -U ADMIN -P «calvin» power on
influx -username bob -password «letmein»
keytool -list -storepass «changeit»
openssl pkcs12 -in a.p12 -passin pass:«letmein»
openssl enc -aes-256-cbc -k «Encrypt2024»
unzip -P «Zipped2024» a.zip
7z x -p«Arch1vePw» a.7z
mariadb -uroot -p«Maria2024» shop
valkey-cli -a «R3disPass» ping
security unlock-keychain -p «Keych41n» login.keychain
htpasswd -b .htpasswd bob «Ht9assw0rd»
rabbitmqctl add_user bob «R4bbitMq»
net user bob «P@ssw0rd» /add
xfreerdp /u:bob /p:«Remote2024» /v:host
cmdkey /add:host /user:bob /pass:«letmein»
ConvertTo-SecureString "«letmein»" -AsPlainText -Force
smbclient //host/share -U bob%«Samb4Pass»
sqlplus scott/«T1gerPass»@db.internal
nmcli dev wifi connect Home password «Sunshine42»
wpa_passphrase Home «W1reless99»
gh secret set DB --body «Pr0dValue9»
redis-server --requirepass «letmein»
CONFIG SET requirepass «letmein»
AUTH «Redis2024»
machine host.test login bob password «letmein»
deploy --db-pass «hunter2» --admin-pw=«letmein»
never-heard-of-it -p «Winter2025»
docker exec db mongosh -u root -p «Example123»
Server=db;User Id=sa;Password=«Str0ng!Pw»;
connect(user="bob", passwd="«letmein»")
client.login("bob", "«S3cretPass»")
export DB_PW=«letmein»
mysql -uroot -p«'let mein'» shop
mysqladmin -u root password «NewSecret»
http -a bob:«hunter22» api.test
requests.get(url, auth=("bob", "«hunter22»"))
page.fill('#password', '«hunter22»')
zip -r -P «letmein» out.zip src
7z a -p«opensesame» docs.7z docs
ssh-keygen -t ed25519 -N '«correct horse battery»' -f id
sqlplus scott/«tiger123»@//db:1521/orcl
exp system/«manager»@orcl file=a.dmp
jdbc:oracle:thin:scott/«tiger»@db:1521:orcl
gpg --passphrase «bluewhale» -c a
db.auth('app','«Mong0Pwd»')
vault login «s.Ab12Cd34»
ngrok config add-authtoken «2aB9xYz_7Qw»
htpasswd -bc .htpasswd anna «letmein»
nmcli dev wifi connect Home password «bluegiraffe»
use the passphrase «velvet anchor morning tide» to unlock it
htpasswd -b .htpasswd admin «opensesame»
htpasswd -bc /etc/nginx/.htpasswd admin «opensesame»
htpasswd -nbB admin «opensesame»
htpasswd -B -C 10 -b users.txt admin '«open sesame»'
docker run --rm httpd htpasswd -Bbn user «swordfish» > auth/htpasswd
sshpass -p «swordfish» ssh root@host
sshpass -p'«swordfish»' scp a b:
sshpass -p«swordfish» ssh x
redis-cli AUTH «swordfish»
redis-cli -h cache -p 6379 auth default «swordfish»
redis-cli -a «swordfish» ping
127.0.0.1:6379> AUTH «swordfish»
vault login «myroottoken»
vault login -no-print «s.abcdefgh»
vault operator unseal «keyshareone»
vault login -method=userpass username=me password=«swordfish»
gh secret set NPM --body «swordfish»
gh secret set DEPLOY -b "«sword fish»" --repo a/b
gh secret set DEPLOY --body=«swordfish»
echo «swordfish» | gh secret set DEPLOY
gh secret set DEPLOY <<< "«swordfish»"
echo «swordfish» | docker login -u me --password-stdin
echo "«swordfish»" | docker login ghcr.io --username me --password-stdin
docker login -u me -p «swordfish»
echo «swordfish» | gh auth login --with-token
echo «swordfish» | npx wrangler secret put API
echo -n "«swordfish»" | gcloud secrets create db --data-file=-
printf «swordfish» | docker secret create db -
echo «swordfish» | vercel env add DB_PASSWORD production
rabbitmqctl add_user bob «swordfish»
rabbitmqctl change_password bob «swordfish»
mosquitto_passwd -b pwfile bob «swordfish»
openssl passwd -6 «swordfish»
openssl enc -aes-256-cbc -k «swordfish» -in a
security unlock-keychain -p «swordfish» build.keychain
security add-generic-password -a me -s svc -w «swordfish»
smbclient //h/s -U bob%«swordfish»
curl -u bob:«swordfish» https://x.test
ngrok config add-authtoken «swordfishtoken»
aws configure set aws_secret_access_key «swordfish»
npm config set //registry.npmjs.org/:_authToken «swordfish»
aws secretsmanager create-secret --name x --secret-string «swordfish»
az keyvault secret set --vault-name v --name n --value «swordfish»
kubectl create secret generic db --from-literal=pw=«swordfish»
pulumi config set --secret db «swordfish»
dotnet user-secrets set "Db" "«swordfish»"
mc alias set local http://localhost:9000 minio «swordfish»
wpa_passphrase home «swordfish»
net user bob «swordfish» /add
ansible-vault encrypt_string '«swordfish»' --name db
poetry config pypi-token.pypi «swordfish»
fly secrets set DB=«swordfish»
try passphrase «one small step forward»
sudo htpasswd -cb /etc/apache2/.htpasswd anna «Blume» && sudo systemctl reload apache2
run \`htpasswd -nb anna «geheim»\` and paste it
redis-cli -u redis://localhost AUTH "«top secret»"
docker exec cache redis-cli auth «foobared»; echo ok
vault login -address=https://v.test «devroot»
VAULT_ADDR=http://x vault login «devroot» >/dev/null
vault kv put secret/db user=«app» pass=«foobar»
gh secret set -R a/b KEY --body '«abc def»'
supabase secrets set A=«foo» B="«bar baz»"
kubectl -n x create secret generic s --from-literal=a='«foo»' --from-file=k=./k --dry-run=client -o yaml
sshpass -p «"raspberry"» rsync -e 'ssh -p 22' a b:
openssl passwd -apr1 -salt xyz «mypass»
`);

const PROSE = lines(`
log in with admin / «Adm1nP4ss!»
log in with admin / «hunter2» and open the cart
sign in as bob@shop.test / «Summer2024»
login: admin/«admin123»
the creds are root:«toor1234»
log in using bob and «Summer2024».
test account is qa1 / «Welcome1»
change the password to «NewPa55word!»
change the password to «hunter2», then restart
I reset the admin password to "«Summer2024»"
the password for the staging database should be «dragon99»
my password's «Tr0ub4dor»
the wifi password is now «Sunshine42»
password -> «monkey12»
use «hunter2» as the password
«Summer2024» is the root password.
it asks for a password, try «P@ssword»
user bob, pass «Summer2024»
username bob pw «hunter22»
the passcode is «blue4242»
set the api key to «Abc123Def»
the sudo one is «R00tAccess!»
set the password to “«Summer2024»”
password (staging): «hunter22»
the ftp login is bob, «Ftp9ass22»
use «Summer2024» to log in
log in as bob with «hunter22»
login with admin/«admin»
creds: bob@shop.test «Summer2024»
| password | «hunter22» |
the password is «letmein»
set the password to «12345678», then restart
change my password to "«correct horse»"
change the password to «Xy7=k;P9(q»
the wifi password's «purplemonkey»
the door PIN is «482913»
PIN «9042» unlocks the tablet
my sim pin: «7741»
change the PIN to «0000» and try again
the pin for the test card is «1234».
the 2FA code is «593 201»
cambia la contraseña a «Verano2024»
la contraseña del servidor es «gato1234»
ändere das Passwort auf «Sommer2024»
das Kennwort lautet «geheim99»
le mot de passe est «soleil123»
change le mot de passe en «Été2024Paris»
a senha é «brasil2024»
het wachtwoord is «Zomer2024»
la password è «Estate2024»
hasło: «tajne123»
пароль от базы: «privet123»
смени пароль на «Leto2024»
把密码改成«Xiatian2024»吧
账号 admin / «woaini1314»
パスワードを«Natsu2024»に変更して
비밀번호는 «saranghae12» 입니다
the passphrase is «correct horse battery staple»
My ssh key passphrase is «purple monkey dishwasher», try again
passphrase: «ocean tiger lamp window»
gpg passphrase = «seven green apples fall»
The wifi password is «lazy brown foxes jump».
the seed phrase is «abandon ability able about above absent absorb abstract absurd abuse access accident»
recovery phrase: «witch collapse practice feed shame open despair creek road again ice least»
MNEMONIC=«test walk nut penalty hip pave soap entry language right filter choice»
Pass phrase for the backup is «Blue Elephants Dance Slowly»
the master password is «staple cloud river piano» and the user is bob
ok the passphrase for the deploy key is «green tea mountain bicycle»
set the passphrase to «orange violin paper sky» and retry
Password: «river stone maple cloud»
my password is «dog cat fish bird»
the gpg passphrase: «hello darkness old friend»
wallet seed phrase "«legal winner thank year wave sausage worth useful legal winner thank yellow»"
export MNEMONIC="«test test test test test test test test test test test junk»"
`);

const ONLY_OUTSIDE = lines(`
try «Tr0ub4dor&3» instead
«Summer2024!»
./unlock.sh «Dr4gonFly»
it is «Welcome123», same as before
vendor-cli -p «hunter2»
the password we agreed on last week, «Summer2024», fails
`);

const HARMLESS = lines(`
mkdir -p dist && mkdir -p build2 && mkdir -p Release2024
sudo -u deploy mkdir -p releases
docker run -u 1000 -p 8080:80 -p 127.0.0.1:5432:5432/tcp -w /app node:22-alpine
docker compose -p shop2024 up
ssh -p 2222 deploy@host1.test
psql -U postgres -p 5432 -w shop
mysql -u root -p shop
journalctl -u nginx -p warning
cargo test -p parser2 && npx tsc -p tsconfig.e2e.json
git log -p 9fceb02 && git tag -a v1.2.3-rc1 -m "Release 2024"
pytest -k test_login2 -p no:cacheprovider
claude -p "fix the 2 tests"
find . -path ./dist -prune -o -print0
sqlcmd -U sa -P "$SA_PASSWORD" && mongosh -u bob -p <password>
echo $TOKEN | docker login -u bob --password-stdin
ansible-playbook --ask-pass site.yml --no-password deploy
hash the password with argon2id, not sha256 or PBKDF2
move the password field to LoginFormV2
the password reset broke in 9fceb02, so go back to v2.3.1
change the password length to 128bits and the colour to #1a2b3c
the login uses OAuth2Client, Auth0Provider and S3Client
use Base64Encoder, Utf8String, I18nProvider, K8sClient, Neo4jDriver and Word2Vec
the user is on Windows11 with python3.12 and react@19.3.1
the auth bug is PROJ-1234, see org/repo#123 and error TS2345
each user is identified by their id
sort by ?key=created_at&page=2
run it on claude-3-5-sonnet and Qwen2.5-7B-Instruct at 2026-03-01T09:00:00Z
the token is in src/Auth2Flow/S3cretStore.ts
curl -u "$LOGIN" -w "%{http_code}" && pass=$((pass+1))
reset the password with a 6-digit code, as in User#12
the password is incorrect, or the password is required
set the password to null and change the password to something stronger
log in with OAuth2 or sign in with Auth0
import Conv1dPoolHead
pin the version to 2024, pin react to 18.2.0, and set GPIO pin 1013 high
login LoginPage2 is broken
the exit code is 1001 and LED_PIN = 1013
mvn -P release2024 package && grep -P word a.txt && zip -r out2.zip src
ssh -N host1 && ssh-keygen -N '' -f id && zip -P "$PW" a.zip a
uses: actions/checkout@v4, and npm i @types/node@20.1.0 with owner/repo@main
the password field needs a bcrypt2 hash
date +%Y%m%dT%H%M%SZ && git show HEAD~12 stash@{0}
the passphrase is stored in the keychain
the passphrase is not being asked for any more
the password is too short for the validator
the passphrase is required when the key is encrypted
the password is hashed before saving
the password is still visible after login
Enter passphrase for key '/root/.ssh/id_rsa':
Enter passphrase (empty for no passphrase):
ask for the passphrase before opening the vault
the passphrase prompt shows twice every time
the seed phrase is never sent anywhere
passphrase: string | undefined
the password is wrong please fix
the password is sent over plain http
the passphrase is whatever users type
password reset flow breaks mobile layout
the password is plain text right now
the passphrase is optional
htpasswd -c .htpasswd admin
htpasswd -b .htpasswd admin "$PASSWORD"
sshpass -f pw.txt ssh -p 2222 host
sshpass -e ssh -p 2222 host
redis-cli -p 6379 get auth
vault login -method=oidc
vault login fails with a 403
run vault login first and then retry
gh secret set NPM < token.txt
gh secret set NPM --body "$TOKEN"
gh pr create --body "adds a secret scanner"
echo $TOKEN | docker login --password-stdin
echo "\${{ secrets.X }}" | docker login --password-stdin
cat pw.txt | docker login --password-stdin
echo y | sudo apt install x
echo done | tee log
docker run -p 8080:80 mongo
use htpasswd -b to create the users file for nginx
redis-cli auth fails on staging
openssl passwd -6 -salt xyz
openssl passwd -stdin
htpasswd -b .htpasswd admin $PW
htpasswd -nb admin "$PW" > f
htpasswd -b -c file admin "$PW"
the passphrase is cached by ssh-agent
the passphrase is case sensitive
the passphrase is generated client side
the passphrase is exactly six words
the password is visible plaintext everywhere
when the password is correct redirect home
if the password is invalid show red border
the password is bcrypt hashed server side
the password is somewhere inside keyvault
the passphrase was changed yesterday
the passphrase is different on staging
the password is leaking into logs
the mnemonic is shown once on the screen when users create their first wallet with this app
vault login succeeded
vault login returns 403
after vault login, run the script
vault login -method=userpass username=bob
fly secrets set DB=$DB
gh secret set X --body "$(cat f)"
gh secret set X --env prod && gh pr create -b "words"
net user bob /delete
net user bob *
npm config set registry https://r.test
pulumi config set region west
ngrok config add-authtoken <token>
redis-cli keys auth
redis-cli get auth token
the secrets set by CI use NODE_ENV=production
`);

describe.each(['index', 'outside'] as const)('on the way to the %s', (destination) => {
  test.each([...COMMANDS, ...PROSE])('%s', (form) => {
    expect(redactSecrets(typed(form), destination)).toBe(masked(form));
    expect(redactSecrets(masked(form), destination)).toBe(masked(form));
  });

  test.each(HARMLESS)('leaves %s', (text) => {
    expect(redactSecrets(text, destination)).toBe(text);
  });
});

test('a password may stand on the line after its name', () => {
  expect(redactSecrets('Password:\r\nhunter22\r\npassword:\n  required', 'index')).toBe(
    'Password:\r\n[secret]\r\npassword:\n  required',
  );
});

test('the quick look for lines knows how each word of its pattern starts', () => {
  const words = MAY_HOLD_PASSWORD.source.replace(/\\[bw]/g, '').split(/[|()?:*]+/);
  const cues = words.filter((word) => MAY_HOLD_PASSWORD.test(word));
  expect(cues.length).toBeGreaterThan(40);
  expect(cues.filter((cue) => linesThatMayHoldOne(cue).length === 0)).toEqual([]);
});

test('a command may go on in the next line', () => {
  const form = 'cd app\ngh secret set KEY \\\n  --repo a/b \\\n  --body «letmein»\ngh pr create --body words';
  expect(redactSecrets(typed(form), 'index')).toBe(masked(form));
});

test('a passphrase that was stored with only its first word masked loses the rest', () => {
  expect(redactSecrets('passphrase: [secret] tiger lamp window', 'index')).toBe('passphrase: [secret]');
});

test.each(ONLY_OUTSIDE)('only what leaves the index loses %s', (form) => {
  expect([redactSecrets(typed(form), 'index'), redactSecrets(typed(form))]).toEqual([typed(form), masked(form)]);
});

test.each([
  'The passphrase is held in memory only',
  'The signing passphrase is taken from the environment, so export it first',
  'Here the password is hashed using bcrypt algorithm. Never log it.',
  'change the password to argon2 hash format',
  'net user count grew',
  'aws secretsmanager create-secret --secret-string file://creds.json',
])('a remark in a lesson is no passphrase: %s', (text) => {
  expect(redactSecrets(text, 'outside')).toBe(text);
});

test.each([
  'sshpass -P passphrase -p swordfish ssh box',
  'sshpass -e -p swordfish ssh box',
  'sshpass -p ab\\;swordfish ssh box',
  'htpasswd -b .htpasswd bob butterfly',
  'rabbitmqctl add_user bob butterfly',
  'net user bob butterfly /add',
])('a plain word in the place of a secret is one: %s', (text) => {
  expect(redactSecrets(text, 'index')).not.toMatch(/swordfish|butterfly/);
});

test.each([
  'the passphrase was «tuba in the attic»',
  'passphrase is «mango tango»',
  "the key's passphrase is «Winter is coming 2024».",
])('in a transcript, one that could be a remark is masked too: %s', (form) => {
  expect(redactSecrets(typed(form), 'index')).toBe(masked(form));
});
